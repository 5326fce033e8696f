package dev.kubesim.engine.apiserver.kinds.core;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import java.util.stream.Stream;

/** The rules of an Event. Its name need only be usable in a URL, since it is made from another object's. */
public final class EventStrategy extends KindRules {
    public EventStrategy() {
        super(Format.PATH_SEGMENT);
    }

    @Override
    public boolean createsOnUpdate() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        Field subjectNamespace = root.at("involvedObject").at("namespace");
        String namespace = write.key().namespace();
        boolean agrees = subjectNamespace.isEmpty()
                ? namespace.equals("default") || namespace.equals("kube-system")
                : root.has("eventTime") || subjectNamespace.is(namespace);
        if (!agrees) {
            subjectNamespace.invalid("does not match event.namespace");
        }
        if (root.has("eventTime")) {
            Stream.of("reportingComponent", "reportingInstance", "action", "reason")
                    .map(root::at)
                    .forEach(Field::require);
            root.at("reportingComponent").checkUnlessEmpty(Format.QUALIFIED_NAME);
            Stream.of("reportingInstance", "action", "reason")
                    .map(root::at)
                    .filter(text -> text.size() > 128)
                    .forEach(text -> text.invalid("", "can have at most 128 characters"));
        }
    }
}
