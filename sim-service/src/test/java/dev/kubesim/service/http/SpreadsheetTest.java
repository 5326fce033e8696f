package dev.kubesim.service.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SpreadsheetTest {
    private static String csv(Object... cells) {
        Spreadsheet sheet = new Spreadsheet();
        sheet.addRow(List.of(cells));
        return sheet.toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "007",
                "00",
                "123456789012",
                "12E3",
                "1-2",
                "3/4",
                "2026-01",
                "1.10",
                "9:30",
                "50%",
                "mar1",
                "1-Dec",
                "TRUE"
            })
    void textThatWouldBeConvertedIsAStringFormula(String text) {
        assertThat(csv(text)).isEqualTo("\"=\"\"" + text + "\"\"\"\r\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "20260001", "s007", "sam@example.com", "May", "2026-01-05T09:12:44.120Z", "1st"})
    void otherTextStaysAsItIs(String text) {
        assertThat(csv(text)).isEqualTo(text + "\r\n");
    }

    @Test
    void numbersAreBareFormulasAreInertAndOnlyAccentsNeedAByteOrderMark() {
        assertThat(csv(7.5, 30L, true, Json.of(null), "=1+1", "a;@b", "-3"))
                .isEqualTo("7.5,30,true,,'=1+1,a;'@b,'-3\r\n");
        assertThat(csv("Zoë")).isEqualTo("\uFEFFZoë\r\n");
    }
}
