package dev.kubesim.engine.kernel;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names a type that is stored by itself: a suspended program's state, or a record in the database. A sealed interface
 * that is recursive has one too, under which the listing of shapes gives its cases. The class may move or be renamed;
 * this name and its fields change only with an upgrade.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Stored {
    String value();
}
