package io.seawall.spring;

import org.springframework.transaction.TransactionDefinition;

class PostgresRepeatableReadTest extends TransactionCases {
  PostgresRepeatableReadTest() {
    super(Databases.POSTGRESQL, TransactionDefinition.ISOLATION_REPEATABLE_READ);
  }
}
