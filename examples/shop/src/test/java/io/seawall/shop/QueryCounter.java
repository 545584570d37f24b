package io.seawall.shop;

import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.ibatis.executor.statement.StatementHandler;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Signature;
import org.apache.ibatis.session.ResultHandler;

/** Counts the queries that MyBatis hands to the JDBC driver. */
@Intercepts(
    @Signature(
        type = StatementHandler.class,
        method = "query",
        args = {Statement.class, ResultHandler.class}))
final class QueryCounter implements Interceptor {
  private final AtomicInteger count = new AtomicInteger();

  @Override
  public Object intercept(Invocation query) throws Throwable {
    count.incrementAndGet();
    return query.proceed();
  }

  int during(Runnable action) {
    int before = count.get();
    action.run();
    return count.get() - before;
  }
}
