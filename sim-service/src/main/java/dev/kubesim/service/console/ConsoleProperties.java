package dev.kubesim.service.console;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param frameAncestors the origins whose pages may embed the console
 * @param signInLink whether the data folder has a page that signs in; null for only when the operator has set no admin token
 */
@ConfigurationProperties("kubesim.console")
record ConsoleProperties(
        @DefaultValue List<String> frameAncestors, @Nullable Boolean signInLink) {
    private static final Pattern ORIGIN = Pattern.compile("https?://(\\*\\.)?[-.A-Za-z0-9]+(:(\\d{1,5}|\\*))?");

    ConsoleProperties {
        for (String origin : frameAncestors) {
            checkArgument(
                    ORIGIN.matcher(origin).matches(),
                    "kubesim.console.frame-ancestors takes origins such as https://learn.example.com, not %s",
                    origin);
        }
    }
}
