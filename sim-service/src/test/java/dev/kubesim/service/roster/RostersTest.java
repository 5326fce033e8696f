package dev.kubesim.service.roster;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.kubesim.service.problem.Problem;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.MediaType;

final class RostersTest {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    static Stream<byte[]> savedFiles() {
        String windows = "Name,E-mail\r\n\"Doe, Zoë\",zoë@example.com\r\nSam,sam@example.com\r\n";
        return Stream.of(
                windows.getBytes(UTF_8),
                ("Autumn class,\r\n,\r\n" + windows).getBytes(UTF_8),
                ("# Exported: 2026-01-01\n# Course: k8s\n" + windows.replace(",", ";")).getBytes(UTF_8),
                ("\ufeff" + windows).getBytes(UTF_8),
                windows.getBytes(WINDOWS_1252),
                ("\ufeff" + windows.replace(",", "\t")).getBytes(UTF_16LE),
                (windows.replace(",", ";") + ";\r\n\r\n").getBytes(UTF_8),
                ("sep=;\r\n" + windows.replace(",", ";")).getBytes(UTF_8),
                ("```csv\n" + windows + "```\n").getBytes(UTF_8),
                windows.replace("\r\n", "\r").getBytes(UTF_8),
                "\n zoë@example.com\u00a0,\n\n\"sam@example.com\",".getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("savedFiles")
    void readsWhatSpreadsheetsSave(byte[] file) {
        assertThat(read(file)).map(Person::subject).containsExactly("zoë@example.com", "sam@example.com");
    }

    @Test
    void readsCanvassGradebook() {
        assertThat(shown("""
                Student,ID,SIS User ID,SIS Login ID,Section,Email essay (71),Current Score
                ,,,,,Manual Posting,
                    Points Possible,,,,,10.00,(read only)
                "Lee, Sam",4411,00731,slee,Monday,8.00,80.00
                "Doe, Zoë",4412,,zdoe,"Monday and Friday",,
                "Student, Test",4499,,0123456789abcdef0123456789abcdef01234567,Monday,,
                """)).containsExactly("slee|Lee, Sam|00731", "zdoe|Doe, Zoë|");
        assertThat(shown("""
                LastName;FirstName;ID;SIS Login ID;Section;Quiz (72)
                    Points Possible;;;;;10,00
                Lee;Sam;4411;CAMPUS\\slee;Monday;8,50
                """)).containsExactly("CAMPUS\\slee|Sam Lee|");
    }

    @Test
    void readsMoodlesGradesInItsLanguagesAndWithItsSeparators() {
        for (String heading : List.of(
                "\"First name\",\"Last name\",\"ID number\",Institution,Department,\"Email address\",\"Course total (Real)\"",
                "\"First name\",Surname,\"ID number\",Institution,Department,\"Email address\",\"Course total\"",
                "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse,\"Kurs gesamt\"")) {
            String file = heading + "\nSam,Lee,00731,,,sam@example.com,-\nZoë,Doe,,,,zoe@example.com,8.00\n";
            for (String separator : List.of(",", ";", "\t", ":")) {
                assertThat(shown(file.replace(",", separator)))
                        .containsExactly("sam@example.com|Sam Lee|00731", "zoe@example.com|Zoë Doe|");
            }
        }
    }

    @Test
    void readsBlackboardsGradeCentre() {
        String file = """
                \ufeff"Last Name","First Name","Username","Student ID","Last Access","Availability","Total [Total Pts: 10 Score] |531"
                "Lee","Sam","slee","M00731","2026-10-01 09:12:00","Yes","8.00"
                "Ng_PreviewUser","Bo","bng_previewuser","","","Yes",""
                """;
        assertThat(read(file.replace(",", "\t").getBytes(UTF_16LE)))
                .containsExactly(new Person("slee", "Sam Lee", "M00731"));
    }

    @Test
    void readsBrightspacesGrades() {
        assertThat(shown("""
                OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
                #00731,#slee,Lee,Sam,8,#
                """)).containsExactly("slee|Sam Lee|00731");
    }

    @Test
    void readsGoogleClassroomsGrades() {
        assertThat(shown("""
                Last Name,First Name,Email Address,Quiz 1
                Date,,,"Sep 5, 2026"
                Points,,,10
                Class average,,,8.5
                Date,Rin,rin@example.com,9
                """)).containsExactly("rin@example.com|Rin Date|");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            Student Email/a@x.org/b@x.org                       => a@x.org||/b@x.org||
            Class list/Student e-mail address/a@x.org           => a@x.org||
            sam/kim@x.org/al@x.org                              => sam||/kim@x.org||/al@x.org||
            auth0|17/urn:x:18                                   => auth0|17||/urn:x:18||
            Lee, Sam/Park, Kim/Cher                             => Lee, Sam||/Park, Kim||/Cher||
            Name/Lee, Sam/Park, Kim                             => Lee, Sam|Lee, Sam|/Park, Kim|Park, Kim|
            Name,Email/Lee, Sam,a@x.org/Kim Park,b@x.org        => a@x.org|Lee, Sam|/b@x.org|Kim Park|
            Lee, Sam;a@x.org/Park, Kim;b@x.org                  => a@x.org|Lee, Sam|/b@x.org|Park, Kim|
            First name,Last name/Sam,Lee                        => Sam Lee|Sam Lee|
            first,last/Sam,Smith                                => Sam Smith|Sam Smith|
            Nom;Prénom;Courriel/Lee;Sam;a@x.org                 => a@x.org|Sam Lee|
            Name,First name,Email/Sam Lee,Sam,a@x.org           => a@x.org|Sam Lee|
            Sam,Lee,a@x.org,20731/Kim,Park,b@x.org,20732        => a@x.org|Sam Lee|20731/b@x.org|Kim Park|20732
            Nimi,Sähköposti/Sam Lee,a@x.org                     => a@x.org|Sam Lee|
            a@x.org; b@x.org                                    => a@x.org||/b@x.org||
            Sam Lee <a@x.org>/"Park, Kim" <b@x.org>             => a@x.org|Sam Lee|/b@x.org|Park, Kim|
            Name,Parent Email,Student #/Sam,mum@x.org,="007"    => 007|Sam|007
            Email,Username,Name/,slee,Sam                       => slee|Sam|
            Name,Email/Sam,a@x.org/Name,Email/Total,1           => a@x.org|Sam|
            Quiz,SIS Login ID,Student/10,,Points Possible/8,slee,Sam => slee|Sam|
            email/a@x.org,repeats the year                      => a@x.org||
            """)
    void readsWhatPeopleTypeAndGivesItBackPlainly(String lines, String people) {
        String file = lines.replace('/', '\n');
        assertThat(String.join("/", shown(file))).isEqualTo(people);
        assertThat(shown(Rosters.plain(Rosters.people(null, file)))).isEqualTo(shown(file));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Zoë Doe",
                "José García",
                "Jürgen Müller",
                "François Lefèvre",
                "Søren Ågård",
                "João Conceição",
                "Seán O’Brien",
                "Núria Muñoz",
                "Björn Öberg",
                "Renée Côté",
                "Anna Weiß",
                "Niccolò Rossi",
                "Päivi Mäkinen",
                "Émile Zola",
                "Ángel Ibáñez",
                "Inès Bœuf",
                "Åsa Lindström",
                "Özlem Schäfer",
                "Noël"
            })
    void oneAccentedNameIsEnoughInAShortFileOrALongOne(String name) {
        String plain = Stream.iterate(0, number -> number < 1500, number -> number + 1)
                .map(number -> "Sam Lee,sam" + number + "@example.com\r\n")
                .reduce("", String::concat);
        for (Charset charset : List.of(WINDOWS_1252, UTF_8, Charset.forName("x-UTF-16LE-BOM"))) {
            assertThat(read(name.getBytes(charset))).map(Person::subject).containsExactly(name);
            for (String others : List.of("", plain)) {
                assertThat(read(("Name,Email\r\n" + others + name + ",z@example.com\r\n").getBytes(charset)))
                        .last()
                        .isEqualTo(new Person("z@example.com", name, ""));
            }
        }
    }

    @Test
    void aFewWesternNamesAreNeverTakenForAnotherAlphabet() {
        List<String> words = List.of(
                "Åsa",
                "Jää",
                "Özlem",
                "Süß",
                "Þórður",
                "Émile",
                "Ángel",
                "O’Brien",
                "Conceição",
                "Šime",
                "Lee",
                "Noël");
        for (List<String> four : Lists.cartesianProduct(words, words, words.subList(0, 4), words.subList(8, 12))) {
            List<String> names = List.of(four.get(0) + " " + four.get(1), four.get(2) + "\u00a0" + four.get(3));
            byte[] file = ("subject\r\n" + String.join("\r\n", names) + "\r\n").getBytes(WINDOWS_1252);

            assertThat(read(file)).map(Person::subject).isEqualTo(names);
        }
    }

    @ParameterizedTest
    @CsvSource({"Олег Ким, Юлия Яковлева, windows-1251", "Άννα Νικολάου, Γιώργος Παπαδόπουλος, windows-1253"})
    void capitalsAreReadAsExcelWritesThem(String one, String other, String charset) {
        byte[] file = ("name\r\n" + one + "\r\n" + other + "\r\n").getBytes(Charset.forName(charset));

        assertThat(read(file)).map(Person::subject).containsExactly(one, other);
    }

    @Test
    void anotherCodePageIsRecognisedAndAStatedOneWins() {
        byte[] russian = "Фамилия;Имя;Почта\r\nПетров;Иван;ivan@example.com\r\nСмирнова;Анна;anna@example.com\r\n"
                .getBytes(Charset.forName("windows-1251"));
        assertThat(read(russian)).map(Person::name).containsExactly("Иван Петров", "Анна Смирнова");

        byte[] polish = "Łukasz Żak".getBytes(Charset.forName("windows-1250"));
        assertThat(read(polish, "windows-1250")).map(Person::subject).containsExactly("Łukasz Żak");
        assertThatThrownBy(() -> read(polish, "utf-8"))
                .hasMessageContaining("line 1")
                .hasMessageContaining("choose its encoding");
    }

    @ParameterizedTest
    @CsvSource({"Łukasz Żak, windows-1250", "Michał Bąk, windows-1250"})
    void aFileTooShortToBeRecognisedIsRefusedUntilItsEncodingIsStated(String name, String charset) {
        byte[] file = name.getBytes(Charset.forName(charset));

        assertThatThrownBy(() -> read(file)).hasMessageContaining("seems to be misread; choose its encoding");
        assertThat(read(file, charset)).map(Person::subject).containsExactly(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                | no students
            email                             | no students
            sam/kim/sam                       | line 3: "sam" is listed twice
            anna@x.org/Anna@x.org             | line 2: "Anna@x.org" is listed twice, first as "anna@x.org" at line 1
            name,email/Sam,                   | line 2: a subject must be
            name,email/Sam,a@x.org//Kim,/Al,  | line 4: a subject must be given, and Kim has no "email" (and 1 more
            colour,size/red,large             | one must be headed
            email/"sam                        | not CSV
            Osoite/a@x.org/b@x.org            | line 1: "Osoite" may be a heading or a student
            name,id/lee,sam,17                | line 2: it has more cells than the heading
            name,student id/Sam,1.23457E+11   | a spreadsheet has rounded
            sam/..                            | no URL can name it
            """)
    void namesWhatIsWrong(String lines, String cause) {
        assertThatThrownBy(() -> Rosters.people(null, lines.replace('/', '\n')))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(cause);
    }

    @Test
    void refusesWhatIsNoRosterAtAll() {
        assertThatThrownBy(() -> read("PK\3\4\24\0\6\0".getBytes(UTF_8))).hasMessageContaining("save it as CSV");
        assertThatThrownBy(() -> read("sam\nkim".getBytes(UTF_16LE))).hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> shown("a\n".repeat(Table.MAX_ROWS + 1))).hasMessageContaining("may have 5000 rows");
    }

    @Test
    void twoSpellingsThatAnEarlierReleaseStoredAreEachFoundByTheirOwn() {
        List<String> stored = List.of("Anna@x.org", "anna@x.org", "Zoe\u0308");

        assertThat(Subjects.find(stored, subject -> subject, "anna@x.org")).contains("anna@x.org");
        assertThat(Subjects.find(stored, subject -> subject, "ANNA@x.org")).isEmpty();
        assertThat(Subjects.find(stored, subject -> subject, "ZOË")).contains("Zoe\u0308");
    }

    private static List<Person> read(byte[] file) {
        return RosterFile.of(file, null).read(Columns.Choice.NONE).everybody();
    }

    private static List<Person> read(byte[] file, String charset) {
        return RosterFile.of(file, MediaType.valueOf("text/csv; charset=" + charset))
                .read(Columns.Choice.NONE)
                .everybody();
    }

    private static List<String> shown(String file) {
        return Rosters.people(null, file).stream()
                .map(person -> person.subject() + "|" + person.name() + "|" + person.studentNumber())
                .toList();
    }
}
