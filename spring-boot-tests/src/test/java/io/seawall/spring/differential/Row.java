package io.seawall.spring.differential;

import java.util.List;

/**
 * One thing that a user does, in an application.
 *
 * @param beans what the row adds to the application. If they fail start-up, only this row fails.
 */
record Row(String name, Application application, List<Class<?>> beans, Script script) {
  interface Script {
    void run(Trial trial) throws Exception;
  }
}
