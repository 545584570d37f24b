package io.seawall.test.spring;

import io.seawall.spring.config.SeawallAutoConfiguration;
import io.seawall.test.TestSeawall;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.test.context.ContextCustomizerFactories;
import org.springframework.test.context.TestExecutionListeners;

/**
 * Runs a {@code @SpringBootTest} or a test slice on a {@link TestSeawall}, which is a bean, and is
 * reset before each test. Caching is on, although Boot's slices turn it off.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ImportAutoConfiguration({TestNodeConfiguration.class, SeawallAutoConfiguration.class})
@ContextCustomizerFactories(TestProperties.class)
@TestExecutionListeners(
    listeners = ResetListener.class,
    mergeMode = TestExecutionListeners.MergeMode.MERGE_WITH_DEFAULTS)
public @interface AutoConfigureSeawall {}
