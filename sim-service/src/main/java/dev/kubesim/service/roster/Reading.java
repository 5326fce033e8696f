package dev.kubesim.service.roster;

import com.google.common.base.CharMatcher;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.roster.Table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that was made of a roster.
 *
 * @param problems lines that should be students and cannot be, which the people leave out
 */
record Reading(Layout layout, Columns columns, List<Person> people, List<Remark> problems) {
    /** As a mail program writes it: {@code Sam Lee <sam@example.com>}. */
    private static final Pattern MAILBOX = Pattern.compile("([^<>]*+)<([^<>@\\s]++@[^<>\\s]++)>");

    private static final Pattern ROUNDED_NUMBER = Pattern.compile("\\d[.,]\\d++E\\+\\d++");

    /** What no name has, and a wrong code page makes: two alphabets in a word, or a sign in place of a letter. */
    private static final Pattern GARBLED = Pattern.compile("[A-Za-z][\\u0370-\\u06ff]|[\\u0370-\\u06ff][A-Za-z]"
            + "|[\\P{ASCII}&&[^\\p{L}\\p{M}\\p{Pd}\\p{Zs}‘’“”´·・]]|(^| )[ђѓѕјћќџ]");

    /** @param isGuess whether its bytes were read in a code page that nobody stated */
    static Reading of(String roster, Columns.Choice choice, boolean isGuess) {
        Layout layout = Layout.of(Table.rowsOf(roster), choice.isHeaded());
        Columns columns = Columns.in(layout).with(choice);
        Optional<Remark> whole = problemWith(layout, columns);
        if (whole.isPresent()) {
            return new Reading(layout, columns, List.of(), List.of(whole.get()));
        }
        Roll roll = new Roll();
        List<Remark> problems = new ArrayList<>();
        CharMatcher mark = Gradebooks.marksIdentifiers(layout) ? CharMatcher.is('#') : CharMatcher.none();
        for (Row row : layout.body()) {
            Person person = personIn(row, columns, mark);
            misalignmentOf(row, layout, columns)
                    .or(() -> absenceOfSubject(person, layout.headingOf(columns.subject())))
                    .or(() -> damageTo(person, isGuess))
                    .or(() -> roll.add(person, "line " + row.line()))
                    .ifPresent(fault -> problems.add(new Remark(row.line(), fault)));
        }
        return new Reading(layout, columns, roll.people(), problems);
    }

    /** All of them, or a refusal. */
    List<Person> everybody() {
        if (!problems.isEmpty()) {
            throw Problem.badRequest("roster: " + problems.get(0).describe()
                    + (problems.size() > 1 ? " (and " + (problems.size() - 1) + " more, which a preview lists)" : ""));
        }
        return people;
    }

    private static Optional<Remark> problemWith(Layout layout, Columns columns) {
        if (layout.body().isEmpty()) {
            return Optional.of(new Remark(
                    0, layout.heading().isPresent() ? "it has a heading and no students" : "it has no students"));
        } else if (columns.nameNobody()) {
            return Optional.of(new Remark(
                    0, "of several columns, one must be headed subject, email, username, id, student or name"));
        }
        return layout.doubt();
    }

    private static Person personIn(Row row, Columns columns, CharMatcher mark) {
        String name = tidy(row.cell(columns.name()) + " " + row.cell(columns.lastName()));
        String subject = columns.subject() == Columns.NONE ? name : mark.trimLeadingFrom(row.cell(columns.subject()));
        String number = mark.trimLeadingFrom(row.cell(columns.studentNumber()));
        Matcher mailbox = MAILBOX.matcher(subject);
        if (mailbox.matches()) {
            return new Person(
                    mailbox.group(2), name.isEmpty() || name.equals(subject) ? tidy(mailbox.group(1)) : name, number);
        }
        return new Person(subject, name, number);
    }

    private static String tidy(String name) {
        return CharMatcher.whitespace().trimAndCollapseFrom(name, ' ');
    }

    /** A comma that lacks its quotes moves every later cell one column on. Only a first column is safe from that. */
    private static Optional<String> misalignmentOf(Row row, Layout layout, Columns columns) {
        int headed = layout.heading().map(heading -> heading.cells().size()).orElse(Integer.MAX_VALUE);
        return !columns.equals(new Columns(0, Columns.NONE, Columns.NONE, Columns.NONE))
                        && row.cells().stream().skip(headed).anyMatch(cell -> !cell.isEmpty())
                ? Optional.of("it has more cells than the heading; put a cell that has a comma in quotes")
                : Optional.empty();
    }

    private static Optional<String> absenceOfSubject(Person person, String heading) {
        return person.subject().isEmpty()
                ? Optional.of("a subject must be given, and " + (person.name().isEmpty() ? "this row" : person.name())
                        + " has no " + (heading.isEmpty() ? "subject" : "\"" + heading + "\""))
                : Optional.empty();
    }

    private static Optional<String> damageTo(Person person, boolean isGuess) {
        return Stream.of(person.subject(), person.name(), person.studentNumber())
                .flatMap(text -> damageTo(text, isGuess).map(damage -> "\"" + text + "\" " + damage).stream())
                .findFirst();
    }

    private static Optional<String> damageTo(String text, boolean isGuess) {
        if (text.contains("\ufffd")) {
            return Optional.of("has a character that could not be read; " + Remark.STATE_THE_ENCODING);
        } else if (isGuess && GARBLED.matcher(text).find()) {
            return Optional.of("seems to be misread; " + Remark.STATE_THE_ENCODING);
        }
        return ROUNDED_NUMBER.matcher(text).matches()
                ? Optional.of(
                        "is a number that a spreadsheet has rounded; export it again, or format the column as text")
                : Optional.empty();
    }
}
