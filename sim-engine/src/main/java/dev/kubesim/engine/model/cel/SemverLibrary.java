package dev.kubesim.engine.model.cel;

import static dev.kubesim.engine.model.cel.Library.BOOL;
import static dev.kubesim.engine.model.cel.Library.INT;
import static dev.kubesim.engine.model.cel.Library.STRING;

import dev.cel.common.types.OpaqueType;
import java.util.List;

/** Kubernetes' functions on semantic versions. */
final class SemverLibrary {
    static final OpaqueType TYPE = OpaqueType.create("kubernetes.Semver");

    private SemverLibrary() {}

    static void declare(Library library) {
        Library.Type<Semver> semver = new Library.Type<>(TYPE, Semver.class);
        library.parser("semver", "isSemver", semver, Semver::parse);
        library.add("semver", false, List.of(STRING, BOOL), semver, SemverLibrary::parse);
        library.add("isSemver", false, List.of(STRING, BOOL), BOOL, values -> Library.succeeds(() -> parse(values)));
        library.comparisons(semver);
        library.method("major", semver, INT, Semver::major);
        library.method("minor", semver, INT, Semver::minor);
        library.method("patch", semver, INT, Semver::patch);
    }

    private static Semver parse(Object[] values) {
        return (Boolean) values[1] ? Semver.parseLoosely((String) values[0]) : Semver.parse((String) values[0]);
    }
}
