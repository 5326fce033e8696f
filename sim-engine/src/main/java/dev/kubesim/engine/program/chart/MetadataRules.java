package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.sprig.SemanticVersion;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Lint's rules for Chart.yaml. */
final class MetadataRules {
    private static final String FILE = "Chart.yaml";
    private static final String EITHER = "The value must be either \"v1\" or \"v2\"";
    private static final Pattern EMAIL = Pattern.compile("[^@\\s(),:;<>]++@[^@\\s.]++\\.[^@\\s]*[A-Za-z]\\.?");
    private static final Pattern URL = Pattern.compile("(?:[a-z]++://[^\\s/.-]|[^\\s/.-][^\\s/.]*+\\.[^\\s/.])\\S*+");
    private static final Pattern WITH_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*+:(?://[^\\s/]*+|(?!//)).*+");

    private final List<LintMessage> messages = new ArrayList<>();

    private MetadataRules() {}

    static List<LintMessage> check(String yaml, Work work) {
        ChartMetadata metadata;
        try {
            metadata = ChartMetadata.parse(yaml, work);
        } catch (BadInputException e) {
            return List.of(LintMessage.error(FILE, "unable to parse YAML\n\t" + e.getMessage()));
        }
        MetadataRules rules = new MetadataRules();
        try {
            ChartMetadata.parseStrictly(yaml, work);
        } catch (BadInputException e) {
            rules.messages.add(
                    LintMessage.warning(FILE, "failed to strictly parse chart metadata file\n\t" + e.getMessage()));
        }
        rules.checkIdentity(metadata, YamlText.parse(yaml, work).asObject());
        rules.checkLinks(metadata.json());
        rules.checkVersionOfFormat(metadata);
        return rules.messages;
    }

    private void checkIdentity(ChartMetadata metadata, JsonObject written) {
        refuseIf(metadata.name().isEmpty(), "name is required");
        refuseIf(metadata.name().contains("/"), "chart name " + GoStrings.quote(metadata.name()) + " is invalid");
        refuseIf(metadata.apiVersion().isEmpty(), "apiVersion is required. " + EITHER);
        refuseIf(
                !List.of("", "v1", "v2").contains(metadata.apiVersion()),
                "apiVersion '" + metadata.apiVersion() + "' is not valid. " + EITHER);
        checkIsString(written, "version");
        Optional<SemanticVersion> version = SemanticVersion.tryParse(metadata.version());
        refuseIf(
                version.isEmpty(),
                metadata.version().isEmpty()
                        ? "version is required"
                        : "version '" + metadata.version() + "' is not a valid SemVer");
        version.ifPresent(parsed -> refuseIf(
                parsed.compareTo(SemanticVersion.parse("0.0.0-0")) <= 0,
                "version \"" + parsed + "\" is less than or equal to \"0.0.0-0\""));
        checkIsString(written, "appVersion");
    }

    private void checkIsString(JsonObject written, String key) {
        Json value = written.get(key);
        refuseIf(
                written.has(key) && !(value instanceof JsonString),
                key + " should be of type string but it's of type "
                        + (value instanceof JsonNumber ? "float64" : GoValues.typeOf(value)));
    }

    private void checkLinks(JsonObject metadata) {
        metadata.array("maintainers").items().stream()
                .map(MetadataRules::faultOfMaintainer)
                .filter(fault -> !fault.isEmpty())
                .findFirst()
                .ifPresent(fault -> refuseIf(true, fault));
        metadata.strings("sources").stream()
                .filter(source -> !WITH_SCHEME.matcher(source).matches())
                .findFirst()
                .ifPresent(source -> refuseIf(true, "invalid source URL '" + source + "'"));
        String icon = metadata.string("icon");
        if (icon.isEmpty()) {
            messages.add(LintMessage.info(FILE, "icon is recommended"));
        }
        refuseIf(isInvalid(icon, WITH_SCHEME), "invalid icon URL '" + icon + "'");
    }

    private static String faultOfMaintainer(Json entry) {
        JsonObject maintainer = entry.asObject();
        String whose = "' for maintainer '" + maintainer.string("name") + "'";
        if (!maintainer.has("name")) {
            return entry.isNull() ? "a maintainer entry is empty" : "each maintainer requires a name";
        } else if (isInvalid(maintainer.string("email"), EMAIL)) {
            return "invalid email '" + maintainer.string("email") + whose;
        }
        return isInvalid(maintainer.string("url"), URL) ? "invalid url '" + maintainer.string("url") + whose : "";
    }

    private static boolean isInvalid(String text, Pattern form) {
        return !text.isEmpty() && !form.matcher(text).matches();
    }

    private void checkVersionOfFormat(ChartMetadata metadata) {
        if (!metadata.apiVersion().equals("v2")) {
            String version = "apiVersion '" + metadata.apiVersion() + "'. ";
            refuseIf(
                    !metadata.type().isEmpty(),
                    "chart type is not valid in " + version + "It is valid in apiVersion 'v2'");
            refuseIf(
                    !metadata.dependencies().isEmpty(),
                    "dependencies are not valid in the Chart file with " + version
                            + "They are valid in apiVersion 'v2'");
        }
        if (SemanticVersion.tryParse(metadata.version())
                .filter(version -> version.toString().equals(metadata.version()))
                .isEmpty()) {
            messages.add(LintMessage.warning(FILE, "version '" + metadata.version() + "' is not a valid SemVerV2"));
        }
    }

    private void refuseIf(boolean isFaulty, String text) {
        if (isFaulty) {
            messages.add(LintMessage.error(FILE, text));
        }
    }
}
