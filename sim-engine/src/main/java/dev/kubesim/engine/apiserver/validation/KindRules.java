package dev.kubesim.engine.apiserver.validation;

import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.rules.Strategy;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import java.util.function.Consumer;

/** The frame of a kind's strategy: it checks the metadata, and calls only those rules that a write can break. */
public abstract class KindRules implements Strategy {
    private final Format nameFormat;

    protected KindRules(Format nameFormat) {
        this.nameFormat = nameFormat;
    }

    @Override
    public final void validate(JsonObject object, Write write, FieldErrors errors) {
        Field root = Field.root(object, errors);
        JsonObject old = write.old();
        Metadata.validate(root, write, nameFormat(object));
        if (old != null && write.subresource().equals("status")) {
            checkStatus(root, old, write);
            if (errors.isEmpty() && !isComponent(write.user())) {
                warnOfStatus(root, write.warnings());
            }
            return;
        }
        check(root, write);
        if (old != null) {
            checkUpdate(root, old, write);
        } else if (errors.isEmpty()) {
            root.at("metadata").at("name").check(Format.PATH_SEGMENT);
        }
        if (errors.isEmpty() && !isComponent(write.user())) {
            warn(root, write);
        }
    }

    protected Format nameFormat(JsonObject object) {
        return nameFormat;
    }

    /** What must hold when the object is created or updated. */
    protected void check(Field root, Write write) {}

    /** What an update may not change. It runs after {@link #check}. */
    protected void checkUpdate(Field root, JsonObject old, Write write) {}

    /** All that is checked of a write to the status. */
    protected void checkStatus(Field root, JsonObject old, Write write) {}

    /** Adds warnings about a valid object. */
    protected void warn(Field root, Write write) {}

    /** The same for a write to the status. */
    protected void warnOfStatus(Field root, Consumer<String> warnings) {}

    /** Nobody reads the warnings that a simulated component would get. */
    private static boolean isComponent(UserInfo user) {
        String name = user.name();
        return name.startsWith("system:node:")
                || (name.startsWith("system:serviceaccount:kube-system:") && name.endsWith("-controller"));
    }
}
