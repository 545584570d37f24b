package io.seawall.spring;

import org.springframework.transaction.TransactionDefinition;

class MariaDbReadCommittedTest extends TransactionCases {
  MariaDbReadCommittedTest() {
    super(Databases.MARIADB, TransactionDefinition.ISOLATION_READ_COMMITTED);
  }
}
