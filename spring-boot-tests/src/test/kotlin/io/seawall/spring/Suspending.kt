package io.seawall.spring

import java.util.concurrent.atomic.AtomicInteger
import java.util.function.BooleanSupplier
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.asContextElement
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.flowOf
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.runBlocking
import org.springframework.cache.annotation.CacheEvict
import org.springframework.cache.annotation.Cacheable

val loads = AtomicInteger()
val language = ThreadLocal<String>()
private var gate = CompletableDeferred(Unit)

@JvmInline value class Code(val text: String)

open class Suspending {
  @Cacheable("names")
  open suspend fun name(id: Long): String? {
    val load = loads.incrementAndGet()
    gate.await()
    return if (id < 0) null else "load $load"
  }

  @CacheEvict("names") open suspend fun rename(id: Long) = delay(1)

  @Cacheable("greetings", key = "T(io.seawall.spring.SuspendingKt).getLanguage().get()")
  open suspend fun greeting(): String = "in ${language.get()}"

  @Cacheable("codes") open suspend fun code(id: Long): Code = Code("${loads.incrementAndGet()}")

  @Cacheable("flows")
  open suspend fun flow(id: Long): Flow<Int> = flowOf(loads.incrementAndGet(), 0)
}

/** All callers share one thread, on which the load must run too. */
fun crowd(service: Suspending, callers: Int, allWait: BooleanSupplier) = runBlocking {
  gate = CompletableDeferred()
  val calls = List(callers) { async { service.name(1) } }
  while (!allWait.asBoolean && loads.get() < 2) delay(1)
  gate.complete(Unit)
  calls.awaitAll()
}

fun name(service: Suspending, id: Long) = runBlocking { service.name(id) }

fun rename(service: Suspending, id: Long) = runBlocking { service.rename(id) }

fun greetWithContext(service: Suspending, tongue: String) =
  runBlocking(Dispatchers.Default + language.asContextElement(tongue)) { service.greeting() }

fun greetUnconfined(service: Suspending) =
  runBlocking(Dispatchers.Unconfined) { service.greeting() }

fun code(service: Suspending) = runBlocking { service.code(1).text }

/** The thread on which an unconfined caller goes on after a hit. */
fun threadAfterCode(service: Suspending): Thread =
  runBlocking(Dispatchers.Unconfined) {
    service.code(2)
    service.code(2)
    Thread.currentThread()
  }

fun flow(service: Suspending) = runBlocking { service.flow(1).toList() }
