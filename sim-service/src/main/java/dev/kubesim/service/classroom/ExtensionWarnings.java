package dev.kubesim.service.classroom;

import dev.kubesim.service.http.Times;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells when an extension does not do what its giver will have meant. */
final class ExtensionWarnings {
    private ExtensionWarnings() {}

    /** @param latest the student's last attempt, if they have one */
    static Optional<String> of(
            ClassAssignment assignment, Member member, Extension extension, @Nullable Attempt latest) {
        Rules rules = assignment.rules();
        Schedule own = Schedule.of(rules, extension, member.extraTimePercent());
        String whose = "The extension of \"" + assignment.name() + "\" for \"" + member.subject() + "\" ";
        // One with its own opening is another sitting, which may well come first.
        if (extension.opensMillis() == null
                && (isBefore(own.dueMillis(), rules.dueMillis())
                        || isBefore(own.closesMillis(), rules.closesMillis()))) {
            return Optional.of(whose + "ends sooner than the class's own time, and still replaces it.");
        }
        boolean givesTime = extension.extraMinutes() > 0 || extension.closesMillis() != null;
        if (givesTime && latest != null && latest.canGoOn() && latest.number() >= own.attempts()) {
            Long wanted = own.endOf(latest.startedMillis());
            boolean wasOfNoUse = isBefore(latest.endsMillis(), wanted)
                    || (isBefore(wanted, extension.closesMillis())
                            && isBefore(rules.closesMillis(), extension.closesMillis())
                            && isBefore(latest.startedMillis(), rules.closesMillis()));
            if (wasOfNoUse) {
                return Optional.of(
                        whose + "does not let the attempt go on: minutes count from its start, so they ran out at "
                                + Times.text(wanted) + ". Give more minutes, or another attempt.");
            }
        }
        return Optional.empty();
    }

    private static boolean isBefore(@Nullable Long one, @Nullable Long other) {
        return one != null && other != null && one < other;
    }
}
