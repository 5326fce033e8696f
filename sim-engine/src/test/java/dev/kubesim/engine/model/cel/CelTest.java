package dev.kubesim.engine.model.cel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.Map;
import java.util.SortedMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CelTest {
    private static final CelEnvironment UNTYPED = CelEnvironment.of("self", "nothing", "domains", "variables");
    private static final Json SELF = YamlText.parse(
            "{replicas: 3, ratio: 0.5, labels: {b: x, a: z}, ports: [80, 443], max-size: 1, at: '2026-01-01T00:00:00Z'}");
    private static final JsonObject SCHEMA = YamlText.parse("""
            type: object
            properties:
              replicas: {type: number}
              max-size: {type: integer}
              at: {type: string, format: date-time}
              unset: {type: string}
              labels: {type: object, additionalProperties: {type: string}}
            """).asObject();

    private static Map<String, Object> variables() {
        SortedMap<String, SortedMap<String, Object>> domains = ImmutableSortedMap.of(
                "known",
                ImmutableSortedMap.of(
                        "size",
                        CelValues.quantity(Quantity.parse("1Gi")),
                        "version",
                        CelValues.semver(Semver.parse("1.2.3"))));
        Object lazy = CelValues.lazyObject(
                ImmutableSet.of("good", "bad"),
                name -> UNTYPED.compile(name.equals("good") ? "[1, 2]" : "1 / 0", Work.UNCOUNTED)
                        .evaluateRaw(ImmutableMap.of(), Work.UNCOUNTED),
                Work.UNCOUNTED);
        return ImmutableMap.of("self", SELF, "domains", CelValues.mapOfMaps(domains), "variables", lazy);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "self.replicas == 3 && self.ratio < 1 && nothing == null",
                "self.labels.map(key, key) == ['a', 'b']",
                "self.labels.all(key, value, value in ['x', 'z'])",
                "self.?absent.orValue(7) == 7 && !has(self.absent)",
                "self.ports.isSorted() && self.ports.sum() == 523 && self.ports.max() == 443 && self.ports.indexOf(443) == 1",
                "sets.contains(self.ports, [80]) && lists.range(3) == [0, 1, 2] && [2, 1].sort() == [1, 2]",
                "'a,b'.split(',').join('-').upperAscii() == 'A-B' && 'abab'.replace('a', 'c', 1) == 'cbab' && 'ab'.replace('', '-') == '-a-b-'",
                "'abab'.indexOf('b') == 1 && 'abab'.lastIndexOf('b') == 3 && 'abab'.indexOf('b', 2) == 3 && '%d!'.format([2]) == '2!'",
                "'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'abc'.find('[0-9]') == '' && 'abc'.matches('b')",
                "quantity('1Gi') == quantity('1024Mi') && quantity('500m').add(1).isLessThan(quantity('2')) && !isQuantity('x')",
                "semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10')) && semver('v1.2', true) == semver('1.2.0') && !isSemver('1.2')",
                "url('https://a.example:8/p q?k=1&k=2').getQuery()['k'] == ['1', '2'] && url('https://[::1]:80/').getHostname() == '::1' && !isURL('../x')",
                "cidr('10.0.0.0/8').containsIP('10.2.3.4') && !cidr('10.0.0.0/8').containsCIDR('10.0.0.0/7') && ip('::1').isLoopback()",
                "domains['known'].size.compareTo(quantity('1G')) > 0 && domains['known'].version.isGreaterThan(semver('1.2.0'))",
                "dyn(domains['known'].version).compareTo(domains['known'].version) == 0",
                "!has(domains['other'].size) && !('other' in domains) && 'a' in self.labels && 80 in self.ports",
                "matches(self.labels.a, '^z$') && !self.labels.b.matches('^z$')",
                "cel.bind(known, domains['known'], known.version.minor() == 2)",
                "sets.equivalent(lists.range(10000), lists.range(10000).reverse()) && sets.intersects([1], [1.0]) && !sets.contains([], [1])",
                "variables.good.size() == 2 && (true || variables.bad == 1)",
                "lists.range(10000).map(n, n * 2).filter(n, n > 5).size() == 9997",
            })
    void holds(String expression) {
        assertThat(UNTYPED.compile(expression, Work.UNCOUNTED).test(variables(), Work.UNCOUNTED))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '"', textBlock = """
            self.absent == 1                    => no such key: absent
            domains['other'].size == 1          => no such key: size
            variables.bad == 1                  => division by zero
            self.labels + 1 == 2                => no such overload
            self.replicas                       => the expression's result is not a bool
            quantity('1.5').asInteger() == 1    => cannot convert value to integer
            cel.bind(l, lists.range(9999), l.all(a, a in l)) => operation cancelled: actual cost limit exceeded
            lists.range(9999).all(a, lists.range(9999).all(b, true)) || true => operation cancelled: actual cost limit exceeded
            """)
    void fails(String expression, String message) {
        assertThatThrownBy(() -> UNTYPED.compile(expression, Work.UNCOUNTED).test(variables(), Work.UNCOUNTED))
                .isInstanceOf(BadInputException.class)
                .hasMessage(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x + x", "[x, x]", "x.replace('', x)"})
    void stopsAValueThatKeepsGrowing(String growth) {
        String expression = "cel.bind(x, dyn('0123456789'), " + ("cel.bind(x, " + growth + ", ").repeat(24)
                + "size(x) > 0" + ")".repeat(25);
        assertThatThrownBy(() -> UNTYPED.compile(expression, Work.UNCOUNTED).test(variables(), Work.UNCOUNTED))
                .hasMessage(CostMeter.EXCEEDED);
    }

    @Test
    void aSchemaGivesTypesAndSpellings() {
        CelEnvironment typed = CelEnvironment.of().with("self", SCHEMA).withOptional("oldSelf", SCHEMA);
        CelProgram program = typed.compile(
                "self.replicas * 0.5 == 1.5 && self.max__dash__size == 1 && self.at.getFullYear() == 2026 && !has(self.unset) && oldSelf.orValue(self) == self",
                Work.UNCOUNTED);
        assertThat(program.test(ImmutableMap.of("self", SELF), Work.UNCOUNTED)).isTrue();
        assertThat(program.reads("oldSelf")).isTrue();
        assertThat(typed.compile("self.labels['a']", Work.UNCOUNTED).resultType())
                .isEqualTo("string");
        assertThatThrownBy(() -> typed.compile("self.foo", Work.UNCOUNTED))
                .hasMessage("ERROR: <input>:1:5: undefined field 'foo'\n | self.foo\n | ....^");
        assertThatThrownBy(() -> typed.compile("self.unset == 1", Work.UNCOUNTED))
                .hasMessageStartingWith(
                        "ERROR: <input>:1:12: found no matching overload for '_==_' applied to '(string, int)'\n");
        assertThatThrownBy(() -> typed.compile("1 2", Work.UNCOUNTED))
                .hasMessageStartingWith("ERROR: <input>:1:3: Syntax error: ");
    }

    @Test
    void resultsComeBackAsTrees() {
        assertThat(UNTYPED.compile("{'n': self.replicas, 'q': quantity('0.5'), 'l': [null]}", Work.UNCOUNTED)
                        .evaluate(variables(), Work.UNCOUNTED))
                .hasToString("{\"l\":[null],\"n\":3,\"q\":\"500m\"}");
    }
}
