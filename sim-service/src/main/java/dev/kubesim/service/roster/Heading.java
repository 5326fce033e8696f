package dev.kubesim.service.roster;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a column holds, going by its heading. Those that can be a subject stand in the order of preference. */
enum Heading {
    SUBJECT("subject"),
    ADDRESS(
            "e?mails?(address(es)?|adresse|adres|id)?|(adressede)?courriel|adressee?mail|(direccionde)?correo(electronico)?"
                    + "|(enderecode|indirizzo)email|epost|почта|(адрес)?электронн(ая|ои)почт[аы]"),
    LOGIN("usernames?|log[io]ns?(id|name)?|netid|userid|uid|benutzername|anmeldename|nomdutilisateur|(nombrede)?usuario"
            + "|логин"),
    STUDENT_NUMBER("(student|matric|matriculation|id)(ids?|numbers?|no|nr)|sisuserid|sisid|orgdefinedid"
            + "|(matrikel|id|studenten|student)(nummer|nr)|numero(did|didentification|etudiant|deid)|matric[ou]l[ae]"
            + "|индивидуальныиномер"),

    /** Canvas's is its own row number, which no other system knows. */
    ID("id"),
    NAME(
            "names?|students?|learners?|participants?|nom|nombre|nome|naam|фио|имя|студент|lastnamefirstname|firstnamelastname"),
    FIRST_NAME("first(names?)?|givennames?|forenames?|vorname|prenom|voornaam|fornamn|imie"),
    LAST_NAME("last(names?)?|surname|familyname|nachname|nomdefamille|apellidos?|sobrenome|cognome|achternaam|efternamn"
            + "|nazwisko|фамилия");

    private static final int MAX_LENGTH = 60;

    /** Words that narrow a heading and leave it the student's, as "Student Email" is and "Parent Email" is not. */
    private static final String QUALIFIERS = "(students?|learners?|participants?|school|university|college|campus"
            + "|institution(al)?|primary|official|preferred|legal|full|display|sortable|contact|work|user|sis|your|of)*";

    private final Pattern plain;
    private final Pattern qualified;

    Heading(String words) {
        plain = Pattern.compile(words);
        qualified = Pattern.compile(QUALIFIERS + "(" + words + ")" + QUALIFIERS);
    }

    static Optional<Heading> of(String cell) {
        if (cell.length() > MAX_LENGTH || Table.isAddress(cell)) {
            return Optional.empty();
        }
        String word = wordIn(cell);
        return Stream.concat(
                        Stream.of(values())
                                .filter(heading -> heading.plain.matcher(word).matches()),
                        Stream.of(values())
                                .filter(heading ->
                                        heading.qualified.matcher(word).matches()))
                .findFirst();
    }

    /** Without case, accents, spaces and punctuation. */
    static String wordIn(String cell) {
        return Normalizer.normalize(cell.toLowerCase(Locale.ROOT).replaceAll("(?<=.)#$", "no"), Normalizer.Form.NFKD)
                .replaceAll("[^\\p{L}\\p{N}]", "");
    }

    boolean isWrittenPlainly(String cell) {
        return plain.matcher(wordIn(cell)).matches();
    }
}
