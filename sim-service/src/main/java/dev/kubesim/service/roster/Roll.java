package dev.kubesim.service.roster;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gathers people in their order, and takes nobody twice. */
final class Roll {
    private static final int MAX_LENGTH = 255;

    private final Map<String, Person> people = new LinkedHashMap<>();
    private final Map<String, String> places = new HashMap<>();

    /** Says why not, if it does not take the person. */
    Optional<String> add(Person person, String place) {
        Optional<String> fault = Subjects.faultIn(person.subject()).or(() -> faultInDetails(person));
        if (fault.isPresent()) {
            return fault;
        }
        String key = Subjects.key(person.subject());
        Person earlier = people.putIfAbsent(key, person);
        if (earlier == null) {
            places.put(key, place);
            return Optional.empty();
        }
        String spelling = earlier.subject().equals(person.subject()) ? "" : " as \"" + earlier.subject() + "\"";
        return Optional.of("\"" + person.subject() + "\" is listed twice, first" + spelling + " at " + places.get(key));
    }

    private static Optional<String> faultInDetails(Person person) {
        return Stream.of(person.name(), person.studentNumber())
                        .anyMatch(text ->
                                text.length() > MAX_LENGTH || text.chars().anyMatch(code -> code < ' '))
                ? Optional.of(
                        "a name or a student number may have " + MAX_LENGTH + " characters, and no control character")
                : Optional.empty();
    }

    List<Person> people() {
        return List.copyOf(people.values());
    }
}
