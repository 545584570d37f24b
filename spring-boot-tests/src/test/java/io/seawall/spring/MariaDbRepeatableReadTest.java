package io.seawall.spring;

import org.springframework.transaction.TransactionDefinition;

class MariaDbRepeatableReadTest extends TransactionCases {
  MariaDbRepeatableReadTest() {
    super(Databases.MARIADB, TransactionDefinition.ISOLATION_REPEATABLE_READ);
  }
}
