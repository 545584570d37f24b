package io.seawall.spring;

import org.springframework.transaction.TransactionDefinition;

class PostgresReadCommittedTest extends TransactionCases {
  PostgresReadCommittedTest() {
    super(Databases.POSTGRESQL, TransactionDefinition.ISOLATION_READ_COMMITTED);
  }
}
