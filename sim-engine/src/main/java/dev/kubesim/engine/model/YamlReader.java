package dev.kubesim.engine.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;

/** Builds a tree from the parser's events, so that no tag can name a class and every alias is counted. */
final class YamlReader {
    private static final String TAG_PREFIX = "tag:yaml.org,2002:";

    private static final int MOST_REPAIRS = 20;

    private record Anchored(Json value, int values, int height) {}

    private final Parser parser;
    private final Work work;
    private final Map<String, Anchored> anchors = new TreeMap<>();
    private final boolean keepsWords;
    private int values;
    private int deepest;

    private YamlReader(String text, boolean keepsWords, Work work) {
        this.keepsWords = keepsWords;
        this.work = work;
        parser = parserOf(text, work);
    }

    static Json read(String text, boolean keepsWords, Work work) {
        if (text.length() > YamlText.MAX_DOCUMENT_LENGTH) {
            throw refuse("a document is longer than the limit of " + YamlText.MAX_DOCUMENT_LENGTH + " characters");
        }
        return read(text, keepsWords, work, MOST_REPAIRS);
    }

    private static Json read(String text, boolean keepsWords, Work work, int repairsLeft) {
        try {
            return new YamlReader(text.indexOf('\t') < 0 ? text : withoutSeparatingTabs(text, work), keepsWords, work)
                    .document();
        } catch (MarkedYAMLException e) {
            if (repairsLeft > 0 && String.valueOf(e.getProblem()).contains("unknown escape character '")) {
                int backslash = text.offsetByCodePoints(0, e.getProblemMark().getIndex() - 1);
                return read(withPlainApostrophes(text, backslash), keepsWords, work, repairsLeft - 1);
            }
            throw new BadInputException("yaml: " + YamlErrors.describe(e, text), e);
        } catch (ReaderException e) {
            throw new BadInputException("yaml: control characters are not allowed", e);
        } catch (YAMLException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BadInputException("yaml: " + e.getMessage(), e);
        }
    }

    /** Go takes an escaped apostrophe within double quotes and SnakeYAML does not, so those up to the closing quote lose their backslash. */
    private static String withPlainApostrophes(String text, int start) {
        StringBuilder out = new StringBuilder().append(text, 0, start);
        int at = start;
        while (at < text.length() && text.charAt(at) != '"') {
            int next = Math.min(text.length(), at + (text.charAt(at) == '\\' ? 2 : 1));
            out.append(text, text.startsWith("\\'", at) ? at + 1 : at, next);
            at = next;
        }
        return out.append(text, at, text.length()).toString();
    }

    private static Parser parserOf(String text, Work work) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        return new ParserImpl(new YamlSource(text, work), options);
    }

    /**
     * YAML allows a tab between tokens and SnakeYAML does not. So every tab after the indentation becomes a space, and
     * those that turn out to lie inside a scalar are put back.
     */
    private static String withoutSeparatingTabs(String text, Work work) {
        work.charge(15L * text.length());
        int[] original = text.codePoints().toArray();
        int[] spaced = original.clone();
        boolean inIndentation = true;
        for (int index = 0; index < spaced.length; index++) {
            int c = spaced[index];
            spaced[index] = c == '\t' && !inIndentation ? ' ' : c;
            inIndentation = c == '\n' || (inIndentation && (c == ' ' || c == '\t'));
        }
        Parser parser = parserOf(new String(spaced, 0, spaced.length), work);
        while (!parser.checkEvent(Event.ID.DocumentEnd) && !parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.getEvent() instanceof ScalarEvent scalar) {
                int start = scalar.getStartMark().getIndex();
                System.arraycopy(
                        original,
                        start,
                        spaced,
                        start,
                        Math.max(0, scalar.getEndMark().getIndex() - start));
            }
        }
        return new String(spaced, 0, spaced.length);
    }

    private Json document() {
        parser.getEvent();
        if (parser.getEvent().is(Event.ID.StreamEnd)) {
            return JsonNull.NULL;
        }
        Json root = node(0);
        // Only the document's end shows that a first line without its colon was a mistake, and not a text.
        parser.getEvent();
        return root;
    }

    private Json node(int depth) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw refuse("unknown anchor '" + event.getAnchor() + "' referenced");
            }
            count(anchored.values(), depth + anchored.height());
            return anchored.value();
        }
        int valuesBefore = values;
        int deepestBefore = deepest;
        deepest = depth;
        count(1, depth);
        Json value = event instanceof ScalarEvent scalar
                ? scalar(scalar)
                : event.is(Event.ID.MappingStart) ? mapping(depth) : sequence(depth);
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), new Anchored(value, values - valuesBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return value;
    }

    private void count(int more, int depth) {
        work.charge(20L * more + 200);
        values += more;
        deepest = Math.max(deepest, depth);
        if (values > YamlText.MAX_VALUES) {
            throw refuse("a document has more than the limit of " + YamlText.MAX_VALUES + " values, aliases included");
        } else if (depth >= JsonText.MAX_DEPTH) {
            throw refuse("exceeded max depth of " + JsonText.MAX_DEPTH);
        }
    }

    private Json sequence(int depth) {
        List<Json> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth + 1));
        }
        parser.getEvent();
        return JsonArray.copyOf(items);
    }

    private Json mapping(int depth) {
        Map<String, Json> fields = new TreeMap<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            boolean merges = parser.peekEvent() instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && scalar.getValue().equals("<<");
            Json key = node(depth + 1);
            Json value = node(depth + 1);
            if (merges) {
                merge(value, fields);
            } else if (key instanceof JsonObject || key instanceof JsonArray) {
                throw refuse("invalid map key: " + goSyntax(key));
            } else if (key.isNull()) {
                throw new BadInputException(
                        "unsupported map key of type: %!s(<nil>), key: <nil>, value: " + goSyntax(value));
            } else {
                fields.put(key.asText().intern(), value);
            }
        }
        parser.getEvent();
        return JsonObject.copyOf(fields);
    }

    /** As in kubectl, a merge overrides the keys before it, and of several merged maps the first wins. */
    private void merge(Json source, Map<String, Json> fields) {
        for (Json map : source instanceof JsonArray maps ? Lists.reverse(maps.items()) : List.of(source)) {
            if (!(map instanceof JsonObject object)) {
                throw refuse("map merge requires map or sequence of maps as the value");
            }
            work.charge(200L * object.size());
            object.forEach(fields::put);
        }
    }

    private Json scalar(ScalarEvent event) {
        String text = event.getValue();
        if (!Texts.isWellFormed(text)) {
            throw refuse(
                    "line " + (event.getStartMark().getLine() + 1) + ": found invalid Unicode character escape code");
        }
        // A long text that is aliased many times must weigh more than a short one.
        count(text.length() / 64, 0);
        work.charge(YamlScalars.nanosToResolve(text));
        String tag = event.getTag();
        if (tag == null) {
            Json value = event.isPlain() ? YamlScalars.resolve(text) : new JsonString(text);
            return keepsWords && value instanceof JsonBoolean && !text.equalsIgnoreCase(value.asText())
                    ? new JsonString(text)
                    : value;
        }
        String type = tag.startsWith(TAG_PREFIX) ? tag.substring(TAG_PREFIX.length()) : "str";
        return switch (type) {
            case "int", "float", "bool", "null" -> {
                Json value = YamlScalars.resolve(text);
                if (value instanceof JsonString) {
                    throw refuse("cannot decode !!str `" + text + "` as a !!" + type);
                }
                yield value;
            }
            case "binary" -> new JsonString(new String(Base64.getMimeDecoder().decode(text), UTF_8));
            default -> new JsonString(text);
        };
    }

    /** What a forgotten template such as {@code {{ .Values.name }}} looks like in kubectl's message. */
    private static String goSyntax(Json value) {
        return GoValues.source(value, "interface {}");
    }

    private static BadInputException refuse(String problem) {
        return new BadInputException("yaml: " + problem);
    }
}
