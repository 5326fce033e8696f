package dev.kubesim.engine.program.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression as it was written.
 *
 * @param name an operator, or the name of a column, function or variable, or a literal's value
 * @param qualifier the table that a column was named with, "distinct" for such an aggregate, or ""
 * @param type of a literal, or of a cast's result
 * @param query that of a subquery, whose name is "value", "exists" or "in"
 */
record Expression(
        Form form,
        Token token,
        String name,
        String qualifier,
        Type type,
        List<Expression> operands,
        @Nullable Select query) {
    enum Form {
        LITERAL,
        NULL,
        COLUMN,
        VARIABLE,
        STAR,
        DEFAULT,
        OPERATOR,
        CALL,
        CAST,
        SUBQUERY
    }

    Expression(Form form, Token token, String name, String qualifier, Type type, List<Expression> operands) {
        this(form, token, name, qualifier, type, operands, null);
    }

    static Expression leaf(Form form, Token token, String name) {
        return new Expression(form, token, name, "", Type.UNKNOWN, List.of());
    }

    static Expression literal(Token token, String value, Type type) {
        return new Expression(Form.LITERAL, token, value, "", type, List.of());
    }

    static Expression operator(Token token, String name, Expression... operands) {
        return new Expression(Form.OPERATOR, token, name, "", Type.UNKNOWN, List.of(operands));
    }

    static Expression call(Token token, List<Expression> arguments) {
        return new Expression(Form.CALL, token, token.text(), "", Type.UNKNOWN, arguments);
    }

    Expression operand(int index) {
        return operands.get(index);
    }
}
