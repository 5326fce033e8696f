package dev.kubesim.service.roster;

import com.google.common.base.Strings;
import dev.kubesim.service.contract.RosterEntry;

/** Someone on a roster. The name and the student number are "" where it has none. */
public record Person(String subject, String name, String studentNumber) {
    public RosterEntry view() {
        return new RosterEntry(subject)
                .name(Strings.emptyToNull(name))
                .studentNumber(Strings.emptyToNull(studentNumber));
    }
}
