package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;

/** What Go's reflection says of a value. */
public final class GoTypes {
    private GoTypes() {}

    /** {@code %T}. */
    public static String typeOf(Object value) {
        if (value instanceof GoMap map) {
            return map.type();
        } else if (value instanceof GoList list) {
            return list.type();
        } else if (value instanceof GoStruct struct) {
            return struct.type();
        } else if (value instanceof GoInteger integer) {
            return integer.type();
        }
        return value instanceof GoBytes ? "[]uint8" : value == NIL ? "<nil>" : kindOf(value);
    }

    public static String kindOf(Object value) {
        if (value instanceof String) {
            return "string";
        } else if (value instanceof GoMap) {
            return "map";
        } else if (value instanceof GoList || value instanceof GoBytes) {
            return "slice";
        } else if (value instanceof GoInteger integer) {
            return integer.type();
        } else if (value instanceof GoStruct struct) {
            return struct.type().startsWith("*") ? "ptr" : "struct";
        }
        return value instanceof Boolean ? "bool" : value instanceof Double ? "float64" : "invalid";
    }

    /** False for nil, zero and all that is empty. */
    public static boolean isTrue(Object value) {
        if (value instanceof Boolean flag) {
            return flag;
        } else if (value instanceof String text) {
            return !text.isEmpty();
        } else if (value instanceof GoMap map) {
            return map.size() > 0;
        } else if (value instanceof GoList list) {
            return !list.items().isEmpty();
        } else if (value instanceof GoInteger integer) {
            return integer.value() != 0;
        } else if (value instanceof Double number) {
            return number != 0;
        }
        return value instanceof GoBytes bytes ? !bytes.bytes().isEmpty() : value != NIL;
    }

    public static boolean isNil(Object value) {
        return value == NIL
                || (value instanceof GoMap map && map.isNil())
                || (value instanceof GoList list && list.isNil());
    }

    /** {@code reflect.DeepEqual}. */
    public static boolean areEqual(Object first, Object second, Work work) {
        return areEqual(first, second, work, 0);
    }

    private static boolean areEqual(Object first, Object second, Work work, int depth) {
        checkDepth(depth);
        work.charge(40 + (first instanceof String text ? text.length() / 4 : 0));
        if (!typeOf(first).equals(typeOf(second)) || isNil(first) != isNil(second)) {
            return false;
        } else if (first instanceof GoMap one && second instanceof GoMap other) {
            return one.size() == other.size()
                    && areEqual(one.entries().keySet(), other.entries().keySet(), work, depth)
                    && areEqual(one.entries().values(), other.entries().values(), work, depth);
        } else if (first instanceof GoList one && second instanceof GoList other) {
            return one.items().size() == other.items().size() && areEqual(one.items(), other.items(), work, depth);
        } else if (first instanceof GoStruct one && second instanceof GoStruct other) {
            return areEqual(one.text(), other.text(), work, depth);
        }
        work.charge(first instanceof GoBytes bytes ? bytes.bytes().size() : 0);
        return first.equals(second);
    }

    private static boolean areEqual(Collection<?> first, Collection<?> second, Work work, int depth) {
        Iterator<?> others = second.iterator();
        for (Object item : first) {
            if (!areEqual(item, others.next(), work, depth + 1)) {
                return false;
            }
        }
        return true;
    }

    /** A copy that shares no map with the original. */
    public static Object deepCopy(Object value, TemplateBudget budget) {
        return deepCopy(value, budget, 0);
    }

    private static Object deepCopy(Object value, TemplateBudget budget, int depth) {
        checkDepth(depth);
        if (value instanceof GoMap map) {
            budget.allocateEntries(1 + map.size());
            GoMap copy = map.blank();
            // A sorted map is copied in one pass, with no key compared.
            copy.entries().putAll(map.entries());
            copy.entries().replaceAll((key, entry) -> deepCopy(entry, budget, depth + 1));
            return copy;
        } else if (value instanceof GoList list && !list.items().isEmpty()) {
            budget.allocateItems(4 + list.items().size());
            List<Object> items = new ArrayList<>(list.items());
            items.replaceAll(item -> deepCopy(item, budget, depth + 1));
            return GoList.of(items, list.type());
        }
        return value;
    }

    /** Every walk of a value calls it, since a map can be made to hold itself. */
    public static void checkDepth(int depth) {
        if (depth >= JsonText.MAX_DEPTH) {
            throw new TemplateLimitException(
                    "a value holds itself, or is nested deeper than the limit of " + JsonText.MAX_DEPTH + " levels");
        }
    }
}
