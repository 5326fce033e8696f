package dev.kubesim.service.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIf;

/** The build runs these tests a second time, with {@link TestService} on PostgreSQL. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag("storage")
@EnabledIf("dev.kubesim.service.testing.Postgres#isThereIfWanted")
public @interface OnBothDatabases {}
