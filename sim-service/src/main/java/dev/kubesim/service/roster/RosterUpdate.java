package dev.kubesim.service.roster;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a roster differs from a class.
 *
 * @param absent in the class and not on the roster
 */
public record RosterUpdate(List<Person> added, List<Change> changed, List<Person> absent, int unchanged) {
    /** @param listedAs the subject on the roster. The member keeps their own, which their labs and tokens name. */
    public record Change(Person before, Person after, String listedAs) {}

    /** Someone whose subject is new, but whose student number is an absent member's, is that member. */
    public static RosterUpdate between(List<Person> members, List<Person> roster) {
        ImmutableListMultimap<String, Person> bySubject =
                Multimaps.index(members, member -> Subjects.key(member.subject()));
        Map<Person, Person> matches = new LinkedHashMap<>();
        List<Person> unknown = new ArrayList<>();
        for (Person listed : roster) {
            List<Person> alike = bySubject.get(Subjects.key(listed.subject()));
            if (alike.isEmpty()) {
                unknown.add(listed);
            } else {
                matches.put(
                        Subjects.find(alike, Person::subject, listed.subject()).orElse(alike.get(0)), listed);
            }
        }
        ImmutableListMultimap<String, Person> membersByNumber = Multimaps.index(members, Person::studentNumber);
        ImmutableListMultimap<String, Person> listedByNumber = Multimaps.index(roster, Person::studentNumber);
        List<Person> added = new ArrayList<>();
        for (Person listed : unknown) {
            String number = listed.studentNumber();
            List<Person> holders = membersByNumber.get(number);
            // A placeholder such as "n/a" or "0" is nobody's number.
            boolean isKnown = number.matches(".*[1-9].*")
                    && holders.size() == 1
                    && listedByNumber.get(number).size() == 1;
            if (!isKnown || matches.putIfAbsent(holders.get(0), listed) != null) {
                added.add(listed);
            }
        }
        List<Change> changed = matches.entrySet().stream()
                .map(match -> change(match.getKey(), match.getValue()))
                .filter(change -> !change.after().equals(change.before())
                        || !Subjects.key(change.listedAs())
                                .equals(Subjects.key(change.before().subject())))
                .toList();
        return new RosterUpdate(
                added,
                changed,
                members.stream().filter(member -> !matches.containsKey(member)).toList(),
                matches.size() - changed.size());
    }

    /** What the roster does not say stays as it is. */
    private static Change change(Person member, Person listed) {
        return new Change(
                member,
                new Person(
                        member.subject(),
                        listed.name().isEmpty() ? member.name() : listed.name(),
                        listed.studentNumber().isEmpty() ? member.studentNumber() : listed.studentNumber()),
                listed.subject());
    }
}
