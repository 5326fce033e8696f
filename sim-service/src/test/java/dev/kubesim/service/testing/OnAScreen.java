package dev.kubesim.service.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * These tests drive a real browser or pseudo-terminal, whose timing they do not own. The build runs them after the others, and
 * runs one that fails once more. If it then passes, the build reports it as a flake, with the first failure.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag("screen")
public @interface OnAScreen {}
