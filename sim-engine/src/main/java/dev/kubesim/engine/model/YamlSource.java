package dev.kubesim.engine.model;

import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Constant;

/**
 * Gives SnakeYAML a text, and charges for its scanning. Its own reader copies all that it has looked ahead at after
 * every thousand characters, which is quadratic in the length of a line.
 */
public final class YamlSource extends StreamReader {
    private static final String NAME = "'string'";
    private static final int NANOS_PER_CHARACTER = 8;

    /** The scanner asks for a mark at each end of a token, and for its place once for each key that may be open. */
    private static final int NANOS_PER_MARK = 200;

    private static final int NANOS_PER_PLACE = 10;

    private final int[] characters;
    private final Work work;
    private int index;
    private int documentStart;
    private int line;
    private int column;

    public YamlSource(String text, Work work) {
        super("");
        work.charge(3000 + (long) NANOS_PER_CHARACTER * text.length());
        this.work = work;
        characters = new int[Texts.length(text)];
        for (int place = 0, offset = 0; place < characters.length; place++) {
            characters[place] = text.codePointAt(offset);
            offset += Character.charCount(characters[place]);
        }
    }

    @Override
    public Mark getMark() {
        work.charge(NANOS_PER_MARK);
        return new Mark(NAME, index, line, column, characters, index);
    }

    @Override
    public void forward(int length) {
        for (int left = length; left > 0 && index < characters.length; left--) {
            int c = peek();
            index++;
            if (Constant.LINEBR.has(c) || (c == '\r' && index < characters.length && peek() != '\n')) {
                line++;
                column = 0;
            } else if (c != 0xFEFF) {
                column++;
            }
        }
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        work.charge(NANOS_PER_CHARACTER);
        if (index + ahead >= characters.length) {
            return 0;
        }
        int c = characters[index + ahead];
        if (!isPrintable(c)) {
            throw new ReaderException(NAME, index + ahead, c, "special characters are not allowed");
        }
        return c;
    }

    @Override
    public String prefix(int length) {
        return new String(characters, index, Math.min(length, characters.length - index));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        index += length;
        column += length;
        return prefix;
    }

    @Override
    public int getColumn() {
        return column;
    }

    @Override
    public int getDocumentIndex() {
        return index - documentStart;
    }

    @Override
    public void resetDocumentIndex() {
        documentStart = index;
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        work.charge(NANOS_PER_PLACE);
        return line;
    }
}
