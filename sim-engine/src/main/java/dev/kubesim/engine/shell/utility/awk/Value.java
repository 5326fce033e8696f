package dev.kubesim.engine.shell.utility.awk;

import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Printf;
import dev.kubesim.engine.text.Work;

/** A number, a string, or a string from the input, which counts as a number if it looks like one. */
record Value(Type type, String text, long bits) {
    static final Value UNSET = new Value(Type.UNSET, "", 0);

    enum Type {
        UNSET,
        NUMBER,
        STRING,
        INPUT
    }

    static Value of(double number) {
        return new Value(Type.NUMBER, "", Double.doubleToLongBits(number));
    }

    static Value of(boolean truth) {
        return of(truth ? 1 : 0);
    }

    static Value of(String text) {
        Text.checkLength(text.length());
        return new Value(Type.STRING, text, 0);
    }

    static Value ofInput(String text) {
        return new Value(Type.INPUT, text, 0);
    }

    double number() {
        return type == Type.NUMBER ? Double.longBitsToDouble(bits) : Numbers.leading(text);
    }

    String format(String fractionFormat, Work work) {
        if (type != Type.NUMBER) {
            return text;
        }
        double number = number();
        return number == Math.rint(number) && Math.abs(number) < 1e18
                ? Long.toString((long) number)
                : Printf.number(fractionFormat, number, work);
    }

    String string(Work work) {
        return format("%.6g", work);
    }

    boolean isNumeric() {
        return type == Type.NUMBER || type == Type.UNSET || (type == Type.INPUT && Numbers.isDecimal(text.strip()));
    }

    boolean isTrue() {
        return isNumeric() ? number() != 0 : !text.isEmpty();
    }

    int compare(Value other, Work work) {
        return isNumeric() && other.isNumeric()
                ? Double.compare(number() + 0.0, other.number() + 0.0)
                : string(work).compareTo(other.string(work));
    }
}
