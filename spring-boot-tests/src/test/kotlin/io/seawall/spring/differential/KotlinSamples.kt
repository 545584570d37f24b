package io.seawall.spring.differential

import java.io.IOException
import java.io.Serializable
import java.util.function.Supplier
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.yield
import org.springframework.cache.annotation.CacheEvict
import org.springframework.cache.annotation.Cacheable

/** Has no readResolve, so Java serialization makes a second instance. */
object Guest : Serializable

object Administrator : Serializable {
  private fun readResolve(): Any = Administrator
}

sealed class Payment : Serializable {
  object Pending : Payment()

  data object Refused : Payment()

  data class Paid(val cents: Long) : Payment()
}

data class Invoice(val id: Long, val payment: Payment, val lines: List<String>) : Serializable

data class Search(val text: String, val page: Int = 0, val tags: List<String> = emptyList())

/** Only the constructor's properties count for equals. */
data class Lookup(val text: String) {
  val words: List<String> by lazy { text.split(" ") }
}

data class Person(val first: String, val last: String) : Serializable {
  val fullName: String by lazy { "$first $last" }
}

@JvmInline value class Sku(val code: String) : Serializable

data class Stock(val sku: Sku, val others: List<Sku>) : Serializable

/** What Java cannot write for itself. */
object KotlinSamples {
  @JvmStatic fun noItems(): List<String> = emptyList()

  @JvmStatic fun noEntries(): Map<String, Int> = emptyMap()

  @JvmStatic fun builtList(): List<String> = buildList { addAll(listOf("a", "b")) }

  @JvmStatic fun builtSet(): Set<String> = buildSet { addAll(listOf("a", "b")) }

  @JvmStatic fun builtMap(): Map<String, Int> = buildMap { put("a", 1) }

  @JvmStatic fun stock(): Stock = Stock(Sku("a"), listOf(Sku("b")))

  @JvmStatic fun search(text: String): Search = Search(text)
}

open class KotlinService {
  @Cacheable("kotlinInvoices", key = "#key")
  open fun invoice(key: String, source: Supplier<Invoice>): Invoice = source.get()

  @Cacheable("kotlinPayments", key = "#key")
  open fun payment(key: String, source: Supplier<Payment>): Payment = source.get()

  /** Kotlin declares no checked exceptions. */
  @Cacheable("kotlinFiles") open fun read(name: String): String = throw IOException(name)

  @Cacheable("kotlinSuspended", key = "#key")
  open suspend fun suspended(key: String, source: Supplier<Invoice>): Invoice {
    yield()
    return source.get()
  }

  @CacheEvict("kotlinSuspended", key = "#key") open suspend fun forget(key: String) = yield()
}

fun awaitInvoice(service: KotlinService, key: String, source: Supplier<Invoice>): Invoice =
  runBlocking {
    service.suspended(key, source)
  }

fun awaitForget(service: KotlinService, key: String) = runBlocking { service.forget(key) }
