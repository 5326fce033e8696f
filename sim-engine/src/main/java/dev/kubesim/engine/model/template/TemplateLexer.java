package dev.kubesim.engine.model.template;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.RawText;
import dev.kubesim.engine.text.Texts;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a template into tokens, with Go's rules and its words for what breaks them. */
final class TemplateLexer {
    private static final CharMatcher SPACE = CharMatcher.anyOf(" \t\r\n");
    private static final ImmutableSet<String> KEYWORDS = ImmutableSet.of(
            "block", "break", "continue", "define", "else", "end", "if", "nil", "range", "template", "with");
    private static final Pattern NUMBER = Pattern.compile(
            "[-+]?(0[xX][0-9a-fA-F_]*(\\.[0-9a-fA-F_]*)?([pP][-+]?[0-9_]*)?|0[oO][0-7_]*|0[bB][01_]*|[0-9_]*(\\.[0-9_]*)?([eE][-+]?[0-9_]*)?)");

    enum TokenType {
        TEXT,
        OPEN,
        CLOSE,
        SPACE,
        KEYWORD,
        IDENTIFIER,
        FIELD,
        VARIABLE,
        STRING,
        CHARACTER,
        NUMBER,
        SYMBOL,
        /** Its text is the message. */
        ERROR,
        END
    }

    record Token(TokenType type, String text, int offset) {
        /** Whether it is that keyword or symbol. */
        boolean is(String word) {
            return (type == TokenType.KEYWORD || type == TokenType.SYMBOL) && text.equals(word);
        }

        @Override
        public String toString() {
            if (type == TokenType.KEYWORD || is(".")) {
                return "<" + text + ">";
            }
            return type == TokenType.END
                    ? "EOF"
                    : GoStrings.quote(Texts.truncate(text, 10, "")) + (RawText.size(text) > 10 ? "..." : "");
        }
    }

    private final String text;
    private int at;
    private boolean isInAction;
    private int openParentheses;

    TemplateLexer(String text) {
        this.text = text;
    }

    Token next() {
        if (isInAction) {
            return inAction();
        }
        while (at < text.length()) {
            int start = at;
            int open = text.indexOf("{{", at);
            boolean trims = open >= 0 && text.startsWith("-", open + 2) && isSpace(open + 3);
            if (open != at) {
                at = open < 0 ? text.length() : open;
                String plain = text.substring(start, at);
                return new Token(TokenType.TEXT, trims ? SPACE.trimTrailingFrom(plain) : plain, start);
            }
            at += trims ? 4 : 2;
            if (!text.startsWith("/*", at)) {
                isInAction = true;
                return new Token(TokenType.OPEN, "{{", start);
            }
            int end = text.indexOf("*/", at + 2);
            if (end < 0) {
                return new Token(TokenType.ERROR, "unclosed comment", start);
            }
            at = end + 2;
            if (!skipClose()) {
                return new Token(TokenType.ERROR, "comment ends before closing delimiter", start);
            }
        }
        return new Token(TokenType.END, "", at);
    }

    private Token inAction() {
        int start = at;
        if (skipClose()) {
            isInAction = false;
            return openParentheses == 0
                    ? new Token(TokenType.CLOSE, "}}", start)
                    : new Token(TokenType.ERROR, "unclosed left paren", start);
        } else if (at == text.length()) {
            return new Token(TokenType.ERROR, "unclosed action", start);
        }
        char first = text.charAt(at);
        if (SPACE.matches(first)) {
            while (isSpace(at) && !text.startsWith("-}}", at + 1)) {
                at++;
            }
            return token(TokenType.SPACE, start);
        } else if (first == '"' || first == '`' || first == '\'') {
            return quoted(first);
        } else if (first == '+' || first == '-' || isDigit(at) || (first == '.' && isDigit(at + 1))) {
            return number();
        } else if (first == '.' || first == '$' || isWordCharacter(at)) {
            return word(first);
        }
        return symbol(first);
    }

    private Token symbol(char first) {
        int start = at++;
        openParentheses += first == '(' ? 1 : first == ')' ? -1 : 0;
        if (first == ':' && !text.startsWith("=", at++)) {
            return new Token(TokenType.ERROR, "expected :=", start);
        } else if (openParentheses < 0) {
            return new Token(TokenType.ERROR, "unexpected right paren", start);
        } else if (first < ' ' || first > '~') {
            return new Token(TokenType.ERROR, "unrecognized character in action: " + describe(start), start);
        }
        return token(TokenType.SYMBOL, start);
    }

    private Token word(char first) {
        int start = at++;
        while (isWordCharacter(at)) {
            at++;
        }
        if (at < text.length() && !isSpace(at) && ".,|:()".indexOf(text.charAt(at)) < 0 && !text.startsWith("}}", at)) {
            return new Token(TokenType.ERROR, "bad character " + describe(at), start);
        } else if (first == '.' || first == '$') {
            return token(
                    first == '$' ? TokenType.VARIABLE : at == start + 1 ? TokenType.SYMBOL : TokenType.FIELD, start);
        }
        String word = text.substring(start, at);
        return new Token(KEYWORDS.contains(word) ? TokenType.KEYWORD : TokenType.IDENTIFIER, word, start);
    }

    private Token number() {
        int start = at;
        Matcher number = NUMBER.matcher(text).region(at, text.length());
        at = number.lookingAt() ? number.end() : at + 1;
        return isWordCharacter(at)
                ? new Token(
                        TokenType.ERROR, "bad number syntax: " + GoStrings.quote(text.substring(start, at + 1)), start)
                : token(TokenType.NUMBER, start);
    }

    private Token quoted(char quote) {
        int start = at++;
        boolean isEscaped = false;
        while (at < text.length() && (quote == '`' || text.charAt(at) != '\n')) {
            char c = text.charAt(at++);
            if (c == quote && !isEscaped) {
                return token(quote == '\'' ? TokenType.CHARACTER : TokenType.STRING, start);
            }
            isEscaped = !isEscaped && c == '\\' && quote != '`';
        }
        String kind = quote == '\'' ? "character constant" : quote == '`' ? "raw quoted string" : "quoted string";
        return new Token(TokenType.ERROR, "unterminated " + kind, start);
    }

    private boolean skipClose() {
        if (isSpace(at) && text.startsWith("-}}", at + 1)) {
            at += 4;
            while (isSpace(at)) {
                at++;
            }
            return true;
        }
        boolean isClose = text.startsWith("}}", at);
        at += isClose ? 2 : 0;
        return isClose;
    }

    private Token token(TokenType type, int start) {
        return new Token(type, text.substring(start, at), start);
    }

    private String describe(int offset) {
        int c = text.codePointAt(offset);
        boolean isPrintable = c >= ' ' && (c < 0x7f || c > 0xa0) && Character.getType(c) != Character.FORMAT;
        return String.format(Locale.ROOT, "U+%04X", c) + (isPrintable ? " '" + Character.toString(c) + "'" : "");
    }

    private boolean isSpace(int offset) {
        return offset < text.length() && text.charAt(offset) <= ' ' && SPACE.matches(text.charAt(offset));
    }

    private boolean isDigit(int offset) {
        return offset < text.length() && text.charAt(offset) >= '0' && text.charAt(offset) <= '9';
    }

    private boolean isWordCharacter(int offset) {
        return offset < text.length() && (text.charAt(offset) == '_' || Character.isLetterOrDigit(text.charAt(offset)));
    }
}
