package dev.kubesim.engine.program;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What transcripts cannot show of the databases: prompts, stored labs, limits and mangled input. */
final class DatabasesTest {
    private static final List<String> STATEMENTS = List.of(
            "create table t ( id serial primary key , name varchar ( 9 ) not null default 'x' , n decimal ( 4 , 1 ) , d date )",
            "insert into t ( name , n , d ) values ( 'a' , 1.5 , '2024-01-02' ) , ( default , - 2 , null )",
            "select name , count ( * ) , avg ( n ) from t where n between 1 and 2 or not name like 'a%' group by 1 order by 2 desc limit 3",
            "update t set n = round ( n / 3 , 1 ) , name = upper ( name ) where id in ( 1 , 2 ) and d is not null",
            "alter table t add column extra int default 1",
            "create unique index i on t ( name , id )",
            "delete from t where t . id % 2 = 0",
            "create user u",
            "grant select , insert on t to u",
            "show tables",
            "begin",
            "rollback");
    private static final List<String> COMMANDS = List.of(
            "set a 1 ex 9",
            "incrby a 9223372036854775807",
            "rpush l a b",
            "lrange l 0 -1",
            "lrem l -1 a",
            "lmove l a left right",
            "hset h f 1",
            "hincrby h f 1",
            "expire l 5 gt",
            "scan 0 match * count 1",
            "rename l h",
            "config set maxmemory 0",
            "multi",
            "exec",
            "info memory");

    private Simulation simulation = Simulation.start(Settings.withSeed(1));

    @Test
    void theServersOfAStoredLabGetDataWithoutARestart() throws IOException {
        simulation = Simulation.restore(
                Bytes.copyOf(Files.readAllBytes(Path.of("src/test/resources/stored/databases-81dc9e1.snapshot"))));
        String script = """
                kubectl exec pg -- psql postgres://postgres:pw@pg/shop -Atc 'select current_database()'
                kubectl exec maria -- mariadb -ppw -Ne 'select 2'
                curl -s -o /dev/null -w '%{http_code}\\n' blog
                curl -s 'frontend/guestbook.php?cmd=set&value=hi'; sleep 60; curl -s 'frontend/guestbook.php?cmd=get'
                kubectl get pods -o jsonpath='{.items[*].status.containerStatuses[0].restartCount}'
                """;
        assertThat(simulation.execute(script).stdout())
                .isEqualTo("shop\n2\n302\n{\"message\": \"Updated\"}{\"data\": \"hi\"}0 0 0 0 0 0 0");
        simulation.checkInvariants();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres:17  | psql -U postgres | 'postgres=# '        | select 1~as one; | 'postgres-#  one ~-----~   1~(1 row)~~postgres=# '
            mysql:8.4    | mysql -px        | 'mysql> '            | use sys~\\c      | 'Database changed~mysql> mysql> '
            mariadb:11.8 | mariadb -px      | 'MariaDB [(none)]> ' | use sys~select   | 'Database changed~MariaDB [sys]>     -> '
            redis:8      | redis-cli        | '127.0.0.1:6379> '   | select 1~get a   | 'OK~127.0.0.1:6379[1]> (nil)~127.0.0.1:6379[1]> '
            """)
    void aClientPromptsAPerson(String image, String client, String prompt, String typed, String printed) {
        start(image);
        long command = simulation.apply(new Input.StartCommand(
                Actor.ADMIN, "main", "kubectl exec -it db -- " + client, Bytes.EMPTY, true, 600_000));
        assertThat(outputAfterASecond()).endsWith(prompt);
        simulation = Simulation.restore(simulation.snapshotBytes());
        simulation.apply(
                new Input.WriteStdin(Actor.ADMIN, command, Bytes.utf8(typed.replace('~', '\n') + "\n"), false));
        assertThat(outputAfterASecond()).isEqualTo(printed.replace('~', '\n'));
    }

    @ParameterizedTest
    @CsvSource({
        "postgres:17, psql -U postgres -At, select 7",
        "mysql:8.4, mysql -px -f -N app, select 7",
        "redis:8, redis-cli, echo 7"
    })
    void mangledInputNeverEndsTheServer(String image, String client, String last) {
        start(image);
        List<String> samples = image.startsWith("redis") ? COMMANDS : STATEMENTS;
        List<String> words = Splitter.on(' ').splitToList(String.join(" ", samples));
        RandomStream random = new RandomStream(Long.getLong("seed", 1));
        StringBuilder script = new StringBuilder();
        for (int count = 0; count < Integer.getInteger("mangled", 600); count++) {
            List<String> line = new ArrayList<>(Splitter.on(' ').splitToList(random.pick(samples)));
            int place = random.nextInt(line.size());
            if (count % 4 > 0 && !line.get(place).matches("[()]")) {
                line.set(place, count % 4 == 1 ? "" : random.pick(words).replaceAll("[()]", ""));
            }
            script.append(String.join(" ", line)).append(image.startsWith("redis") ? "\n" : ";\n");
        }
        assertThat(simulation
                        .execute("kubectl exec -i db -- " + client + " <<'EOF'\n" + script + "EOF")
                        .stderr())
                .contains("not simulated");
        assertThat(simulation
                        .execute("echo '" + last + "' | kubectl exec -i db -- " + client)
                        .stdout())
                .isEqualTo("7\n");
        assertThat(restarts()).isEqualTo("0");
    }

    @Test
    void aLongScriptTakesSecondsAndATableHasALimit() {
        start("postgres:17");
        String script = """
                { echo 'create table t (id serial primary key, body text);'; seq 1000 | sed "s/.*/insert into t (body) values ('row &');/"; } >rows.sql
                before=$(date +%s); kubectl exec -i db -- psql -qU postgres <rows.sql; echo $(( $(date +%s) - before < 10 ))
                yes 'update t set body = body || body;' | head -n 8 | kubectl exec -i db -- psql -qU postgres
                kubectl exec db -- psql -AtU postgres -c 'select count(*), max(length(body)) from t'
                """;
        var result = simulation.execute(script);
        assertThat(result.stdout()).isEqualTo("1\n1000|1024\n");
        assertThat(result.stderr()).contains("kubesim: PostgreSQL: a table of more than 1 MiB is not simulated");
        assertThat(restarts()).isEqualTo("0");
    }

    @Test
    void redisHoldsALimitedAmount() {
        start("redis:8");
        var result = simulation.execute(
                "for key in a b c; do yes | head -c 3000000 | kubectl exec -i db -- redis-cli -x set $key; done");
        assertThat(result.stdout()).isEqualTo("OK\nOK\n");
        assertThat(result.stderr()).contains("kubesim: more than 8 MiB of data in one Redis is not simulated");
    }

    private void start(String image) {
        simulation.execute("kubectl run db --image=" + image
                + " --env=POSTGRES_PASSWORD=x --env=MYSQL_ROOT_PASSWORD=x --env=MYSQL_DATABASE=app; sleep 60");
    }

    private String restarts() {
        return simulation
                .execute("sleep 20; kubectl get pod db -o jsonpath='{.status.containerStatuses[0].restartCount}'")
                .stdout();
    }

    private String outputAfterASecond() {
        simulation.advance(Duration.ofSeconds(1));
        return simulation.drainOutput().stream()
                .map(update -> update instanceof CommandUpdate.Output output
                        ? output.bytes().text()
                        : "")
                .collect(Collectors.joining());
    }
}
