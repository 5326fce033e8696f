package dev.kubesim.service.roster;

import com.google.common.base.Strings;
import dev.kubesim.service.problem.Problem;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Reads who a request puts in a class. It takes all of them, or refuses. */
public final class Rosters {
    private static final CSVFormat QUOTED =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

    private Rosters() {}

    public static List<Person> people(@Nullable List<String> students, @Nullable String roster) {
        if (roster != null && (students == null || students.isEmpty())) {
            return Reading.of(roster, Columns.Choice.NONE, false).everybody();
        } else if (roster != null || students == null) {
            throw Problem.badRequest("students, roster: give exactly one of them");
        }
        Roll roll = new Roll();
        for (int index = 0; index < students.size(); index++) {
            String place = "students[" + index + "]";
            roll.add(new Person(Strings.nullToEmpty(students.get(index)), "", ""), place)
                    .ifPresent(fault -> {
                        throw Problem.badRequest(place + ": " + fault);
                    });
        }
        return roll.people();
    }

    /** CSV that gives these very people when it is read, with nothing to choose. */
    static String plain(List<Person> people) {
        return people.stream()
                .map(person -> QUOTED.format(person.subject(), person.name(), person.studentNumber()) + "\n")
                .collect(Collectors.joining("", "subject,name,student number\n", ""));
    }
}
