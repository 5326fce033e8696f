package dev.kubesim.engine.shell.utility.calculator;

import static java.math.RoundingMode.DOWN;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.math.BigDecimal;

/** bc's operators, each with POSIX's rule for the digits that its result keeps. */
record Arithmetic(int scale, Work work) {
    static final int MAX_DIGITS = 10_000;
    private static final double DIGITS_PER_BIT = 0.30103;

    static void requireWithinLimit(double digits) {
        if (digits > MAX_DIGITS) {
            throw new NotSimulatedException("a number of more than " + MAX_DIGITS
                    + " digits, or a scale of more than half that, is not simulated");
        }
    }

    static BigDecimal requireNotNegative(BigDecimal value) {
        if (value.signum() < 0) {
            throw new BadInputException("negative number");
        }
        return value;
    }

    /** Pays for so many multiplications of numbers of this length. */
    static void charge(Work work, long bits, int multiplications) {
        work.charge(multiplications * (300 + bits * bits / 400));
    }

    BigDecimal apply(BigDecimal left, String operator, BigDecimal right) {
        charge(work, bitsOf(left) + bitsOf(right) + 4L * scale, 2);
        BigDecimal result = switch (operator) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> cut(left.multiply(right), Math.max(left.scale(), right.scale()));
            case "/" -> divide(left, right);
            case "%" -> left.subtract(divide(left, right).multiply(right));
            case "^" -> power(left, right);
            default -> holds(left, operator, right) ? BigDecimal.ONE : BigDecimal.ZERO;
        };
        requireWithinLimit(
                Math.max(result.scale(), DIGITS_PER_BIT * result.unscaledValue().bitLength()));
        return result;
    }

    BigDecimal root(BigDecimal value) {
        int digits = Math.max(scale, value.scale());
        charge(work, bitsOf(value) + 8L * digits, 30);
        return new BigDecimal(
                requireNotNegative(value)
                        .movePointRight(2 * digits)
                        .toBigInteger()
                        .sqrt(),
                digits);
    }

    private static boolean holds(BigDecimal left, String operator, BigDecimal right) {
        int order = left.compareTo(right);
        return switch (operator) {
            case "&&" -> left.signum() != 0 && right.signum() != 0;
            case "||" -> left.signum() != 0 || right.signum() != 0;
            case "!=" -> order != 0;
            default -> operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        };
    }

    private BigDecimal divide(BigDecimal left, BigDecimal right) {
        if (right.signum() == 0) {
            throw new BadInputException("divide by zero");
        }
        return left.divide(right, scale, DOWN);
    }

    private BigDecimal power(BigDecimal base, BigDecimal exponent) {
        if (exponent.compareTo(exponent.setScale(0, DOWN)) != 0) {
            throw new BadInputException("not an integer");
        }
        double digits = exponent.abs().doubleValue()
                * Math.max(
                        base.scale(),
                        DIGITS_PER_BIT * Math.max(1, base.unscaledValue().bitLength() - 1));
        requireWithinLimit(digits);
        charge(work, (long) (digits / DIGITS_PER_BIT), 4);
        BigDecimal product = base.pow(exponent.abs().intValue());
        return exponent.signum() < 0 ? divide(BigDecimal.ONE, product) : cut(product, base.scale());
    }

    private BigDecimal cut(BigDecimal exact, int ofOperands) {
        return exact.setScale(Math.min(exact.scale(), Math.max(scale, ofOperands)), DOWN);
    }

    private static long bitsOf(BigDecimal value) {
        return Math.max(value.unscaledValue().bitLength(), 4L * value.scale());
    }
}
