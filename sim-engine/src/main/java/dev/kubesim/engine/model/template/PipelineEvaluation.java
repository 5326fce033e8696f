package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;
import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.model.template.GoTemplate.MissingKey;
import dev.kubesim.engine.model.template.Syntax.Operand;
import dev.kubesim.engine.model.template.Syntax.Pipeline;
import dev.kubesim.engine.model.template.TemplateRun.Boxed;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates the pipelines of one run: fields, calls, and Go's checks of arguments' types. */
final class PipelineEvaluation {
    /** The arguments of a command: those that are written, and last the one that was piped in, if any. */
    private record Given(List<Operand> written, @Nullable Object piped) {
        static final Given NONE = new Given(List.of(), null);

        int count() {
            return written.size() + (piped == null ? 0 : 1);
        }
    }

    private final TemplateRun run;
    private final MissingKey missingKey;

    PipelineEvaluation(TemplateRun run, MissingKey missingKey) {
        this.run = run;
        this.missingKey = missingKey;
    }

    Object evaluate(Pipeline pipeline, Object dot) {
        run.budget().descend();
        Object value = null;
        for (Syntax.Command command : pipeline.commands()) {
            List<Operand> operands = command.operands();
            if (operands.get(0) instanceof Syntax.Literal literal && literal.value() == NIL) {
                run.at(literal);
                throw run.failure("nil is not a command");
            }
            Given given = new Given(operands.subList(1, operands.size()), value);
            value = Boxed.open(evaluate(operands.get(0), given, command, dot));
        }
        Object result = requireNonNull(value);
        for (String name : pipeline.variables()) {
            if (pipeline.declares()) {
                run.declare(name, result);
            } else {
                run.assign(name, result);
            }
        }
        run.budget().ascend();
        return result;
    }

    /** @param whole what the failure of a function points at */
    private Object evaluate(Operand operand, Given given, Syntax.Place whole, Object dot) {
        run.budget().step();
        run.at(operand);
        if (operand instanceof Syntax.Identifier identifier) {
            return call(identifier.name(), run.template().function(identifier.name()), NIL, given, whole, dot);
        } else if (operand instanceof Syntax.Fields fields) {
            Object value = evaluate(fields.start(), Given.NONE, fields.start(), dot);
            if (fields.start() instanceof Syntax.Variable) {
                run.at(fields);
            }
            for (int index = 0; index < fields.names().size(); index++) {
                boolean isLast = index == fields.names().size() - 1;
                value = field(value, fields.names().get(index), isLast ? given : Given.NONE, fields, dot);
            }
            return value;
        } else if (given.count() > 0) {
            run.at(operand instanceof Pipeline ? whole : operand);
            throw run.failure("can't give argument to non-function " + operand);
        } else if (operand instanceof Syntax.Variable variable) {
            return variable.isDot() ? dot : run.variable(variable.name());
        }
        return operand instanceof Syntax.Literal literal ? literal.value() : evaluate((Pipeline) operand, dot);
    }

    private Object field(Object holder, String name, Given given, Syntax.Place whole, Object dot) {
        if (holder == NIL) {
            if (missingKey == MissingKey.ERROR) {
                throw run.failure("nil data; no entry for key " + GoStrings.quote(name));
            }
            return NIL;
        }
        Object receiver = Boxed.open(holder);
        if (receiver == NIL) {
            throw run.failure("nil pointer evaluating interface {}." + name);
        }
        run.budget().charge(20L + name.length());
        boolean isExported = Character.isUpperCase(name.charAt(0));
        TemplateFunction method = isExported ? run.template().method(GoTypes.typeOf(receiver), name) : null;
        if (method != null) {
            return call(name, method, receiver, given, whole, dot);
        } else if (receiver instanceof GoMap map) {
            return entry(map, name, given);
        } else if (receiver instanceof GoStruct struct
                && isExported
                && struct.fields().containsKey(name)) {
            if (given.count() > 0) {
                throw run.failure(name + " has arguments but cannot be invoked as function");
            }
            return struct.field(name);
        }
        String type = holder instanceof Boxed ? TemplateFunction.ANY : GoTypes.typeOf(receiver);
        throw run.failure("can't evaluate field " + name + " in type " + type);
    }

    private Object entry(GoMap map, String key, Given given) {
        if (given.count() > 0) {
            throw run.failure(key + " is not a method but has arguments");
        }
        run.budget().charge(map.nanosToFind(key));
        if (missingKey == MissingKey.ZERO || map.has(key)) {
            return map.holdsAnyType() ? new Boxed(map.get(key)) : map.get(key);
        } else if (missingKey == MissingKey.ERROR) {
            throw run.failure("map has no entry for key " + GoStrings.quote(key));
        }
        return NIL;
    }

    private Object call(
            String name, TemplateFunction function, Object receiver, Given given, Syntax.Place whole, Object dot) {
        checkCount(name, function, given);
        boolean isOr = function.body() == TemplateFunctions.OR.body();
        boolean stopsEarly = isOr || function.body() == TemplateFunctions.AND.body();
        List<Object> arguments = new ArrayList<>(given.count());
        for (Operand operand : given.written()) {
            String type = function.typeOf(arguments.size());
            Object value = evaluate(operand, Given.NONE, operand, dot);
            Object argument =
                    operand instanceof Syntax.Literal literal ? constant(literal, type) : checked(value, type);
            if (stopsEarly && GoTypes.isTrue(argument) == isOr) {
                return argument;
            }
            arguments.add(argument);
        }
        if (given.piped() != null) {
            arguments.add(checked(given.piped(), function.typeOf(arguments.size())));
        }
        charge(function, arguments);
        try {
            return counted(function.body().call(new TemplateCall(run, receiver, arguments)), arguments);
        } catch (NotSimulatedException | TemplateLimitException e) {
            throw e;
        } catch (BadInputException e) {
            run.at(whole);
            throw run.failure(name, e);
        }
    }

    private void checkCount(String name, TemplateFunction function, Given given) {
        int wanted = function.parameters().size();
        if (function.isVariadic() && given.count() < wanted - 1) {
            throw run.failure("wrong number of args for " + name + ": want at least " + (wanted - 1) + " got "
                    + given.written().size());
        } else if (!function.isVariadic() && given.count() != wanted) {
            throw run.failure("wrong number of args for " + name + ": want " + wanted + " got " + given.count());
        }
    }

    private void charge(TemplateFunction function, List<Object> arguments) {
        long characters = 0;
        for (int position = 0; position < arguments.size(); position++) {
            if (arguments.get(position) instanceof String text
                    && function.typeOf(position).equals("string")) {
                characters += text.length();
            }
        }
        run.budget().charge(100 + characters * function.nanosPerCharacter());
    }

    /** Counts what a function has made, unless it only handed an argument on. */
    @SuppressWarnings("ReferenceEquality")
    private Object counted(Object result, List<Object> arguments) {
        for (Object argument : arguments) {
            if (argument == result) {
                return result;
            }
        }
        if (result instanceof String text) {
            run.budget().allocate(text.length());
        } else if (result instanceof GoList list) {
            run.budget().allocateItems(list.items().size());
        }
        return result instanceof Integer number ? GoInteger.of(number) : result;
    }

    /** A constant takes the type that is wanted, if it can. */
    private Object constant(Syntax.Literal literal, String type) {
        Object value = literal.value();
        if (value == NIL && !canBeNil(type)) {
            throw run.failure("cannot assign nil to " + type);
        } else if (value == NIL || isAny(type) || GoTypes.typeOf(value).equals(type)) {
            return checked(value, type);
        } else if (type.contains("int") && !type.contains(" ")) {
            if (value instanceof GoInteger integer) {
                return new GoInteger(integer.value(), type);
            } else if (value instanceof Double number && number == Math.rint(number)) {
                return new GoInteger(number.longValue(), type);
            }
            throw run.failure("expected integer; found " + literal);
        } else if (type.equals("float64") && value instanceof GoInteger integer) {
            return (double) integer.value();
        }
        throw run.failure(
                switch (type) {
                    case "string", "bool", "float64" -> "expected " + type.replace("64", "") + "; found " + literal;
                    default -> "can't handle " + literal + " for arg of type " + type;
                });
    }

    private Object checked(Object given, String type) {
        Object value = Boxed.open(given);
        if (isAny(type)) {
            return value == NIL && type.equals(TemplateFunction.REFLECTED) ? given : value;
        } else if (given == NIL) {
            if (!canBeNil(type)) {
                throw run.failure("invalid value; expected " + type);
            }
            return type.equals(GoMap.OF_ANY) ? GoMap.nil(type, NIL) : GoList.NIL_OF_ANY;
        } else if (value instanceof GoMap map && map.holdsAnyType() && type.equals(GoMap.OF_ANY)) {
            return map.as(type);
        } else if (!GoTypes.typeOf(value).equals(type)) {
            throw run.failure("wrong type for value; expected " + type + "; got "
                    + (value == NIL ? TemplateFunction.ANY : GoTypes.typeOf(value)));
        }
        return value;
    }

    private static boolean isAny(String type) {
        return type.equals(TemplateFunction.ANY) || type.equals(TemplateFunction.REFLECTED);
    }

    private static boolean canBeNil(String type) {
        return isAny(type) || type.equals(GoMap.OF_ANY) || type.equals(GoList.OF_ANY);
    }
}
