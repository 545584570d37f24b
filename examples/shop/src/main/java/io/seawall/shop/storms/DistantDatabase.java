package io.seawall.shop.storms;

import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import org.apache.ibatis.executor.statement.StatementHandler;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Signature;
import org.apache.ibatis.session.ResultHandler;

/** Gives H2 in memory what a real database has: queries that take time, and outages. */
@Intercepts(
    @Signature(
        type = StatementHandler.class,
        method = "query",
        args = {Statement.class, ResultHandler.class}))
record DistantDatabase(Weather weather) implements Interceptor {
  @Override
  public Object intercept(Invocation query) throws Throwable {
    if (weather.has(Storm.DATABASE_DOWN)) {
      throw new SQLTransientConnectionException("A storm has taken the database down.");
    }
    Thread.sleep(weather.has(Storm.BREAKDOWN) ? 250 : 15);
    return query.proceed();
  }
}
