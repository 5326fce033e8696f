package dev.kubesim.engine.apiserver.validation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.kernel.RandomStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class FormatTest {
    private static final Pattern QUOTED_REGEX = Pattern.compile("regex used for validation is '(.*)'\\)$");

    /** The checks are written by hand for speed, so they are held to the expressions that their messages quote. */
    @ParameterizedTest
    @EnumSource(
            names = {
                "DNS_LABEL",
                "DNS_1035_LABEL",
                "DNS_SUBDOMAIN",
                "DNS_SUBDOMAIN_WITH_UNDERSCORE",
                "WILDCARD_DNS_SUBDOMAIN",
                "LABEL_VALUE",
                "C_IDENTIFIER",
                "HTTP_HEADER",
                "PERCENT"
            })
    void acceptsWhatTheExpressionInItsMessageMatches(Format format) {
        Matcher quoted = QUOTED_REGEX.matcher(format.problems("!").get(0));
        assertThat(quoted.find()).isTrue();
        Pattern expression = Pattern.compile(quoted.group(1));
        RandomStream random = new RandomStream(1);
        for (int round = 0; round < 5000; round++) {
            String text = random.pick(List.of("", "*.")) + random.nextString("aa0Z-_.%é", random.nextInt(6));
            assertThat(format.accepts(text))
                    .as(text)
                    .isEqualTo(expression.matcher(text).matches());
        }
    }
}
