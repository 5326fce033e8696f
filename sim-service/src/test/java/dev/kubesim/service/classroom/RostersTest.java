package dev.kubesim.service.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.service.problem.Problem;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

final class RostersTest {
    static Stream<byte[]> savedFiles() {
        String windows = "Name,E-mail\r\n\"Doe, Zoë\",zoë@example.com\r\nSam,sam@example.com\r\n";
        return Stream.of(
                windows.getBytes(UTF_8),
                ("Autumn class,\r\n,\r\n" + windows).getBytes(UTF_8),
                ("# Exported: 2026-01-01\n# Course: k8s\n" + windows.replace(",", ";")).getBytes(UTF_8),
                ("\ufeff" + windows).getBytes(UTF_8),
                windows.getBytes(Charset.forName("windows-1252")),
                ("\ufeff" + windows.replace(",", "\t")).getBytes(StandardCharsets.UTF_16LE),
                (windows.replace(",", ";") + ";\r\n\r\n").getBytes(UTF_8),
                ("sep=;\r\n" + windows.replace(",", ";")).getBytes(UTF_8),
                windows.replace("\r\n", "\r").getBytes(UTF_8),
                "\n zoë@example.com\u00a0,\n\n\"sam@example.com\",".getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("savedFiles")
    void readsWhatSpreadsheetsSave(byte[] file) {
        assertThat(Rosters.subjects(null, Rosters.decode(file))).containsExactly("zoë@example.com", "sam@example.com");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                    | no students
            email                 | no students
            sam/kim/sam           | line 3: "sam" is listed twice
            name,email/Sam,       | line 2: a subject must be
            first,last/Sam,Smith  | one must be headed
            email/"sam            | not CSV
            """)
    void namesWhatIsWrong(String lines, String cause) {
        assertThatThrownBy(() -> Rosters.subjects(null, lines.replace('/', '\n')))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(cause);
    }
}
