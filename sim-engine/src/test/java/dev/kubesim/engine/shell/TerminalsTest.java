package dev.kubesim.engine.shell;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.Bench.Result;
import dev.kubesim.engine.shell.process.Channel;
import dev.kubesim.engine.shell.process.EditRequest;
import dev.kubesim.engine.shell.terminal.CommandRequest;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotFoundException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every test here restores a snapshot after each step. */
final class TerminalsTest {
    private final Bench bench = new Bench(true);

    @Test
    void eachTerminalKeepsItsOwnState() {
        bench.run("mkdir a; cd a; x=1; f() { echo f; }; alias hi='echo hi'; false");
        assertThat(bench.run("echo $? $x; f; hi; pwd").stdout()).isEqualTo("1 1\nf\nhi\n/home/student/a\n");
        assertThat(bench.terminals().prompt("default")).isEqualTo("student@kubesim:~/a$ ");
        assertThat(bench.finish(start("other", "echo \"[$x]\"; pwd; history", false))
                        .stdout())
                .isEqualTo("[]\n/home/student\n    1  echo \"[$x]\"; pwd; history\n");
    }

    @Test
    void aNewTerminalReadsBashrc() {
        bench.run("echo \"alias g='echo get'\" > ~/.bashrc");
        assertThat(bench.finish(start("new", "g pods", false)).stdout()).isEqualTo("get pods\n");
    }

    @Test
    void errexitEndsWithItsCommand() {
        assertThat(bench.run("set -eu; false; echo no").exitCode()).isEqualTo(1);
        assertThat(bench.run("false; echo yes$unset").stdout()).isEqualTo("yes\n");
    }

    @Test
    void aCommandThatOnlyReadsTakesNoTimeAndLeavesTheDigest() {
        String digest = bench.kernel.digest();
        bench.run("x=$RANDOM; cd examples; for i in {1..300}; do :; done; cat pod.yaml | grep kind > /dev/null");
        assertThat(bench.kernel.digest()).isEqualTo(digest);
        bench.run("touch f");
        assertThat(bench.kernel.digest()).isNotEqualTo(digest);
    }

    @Test
    void aSecondCommandRunsBesideTheFirstAndNeitherUndoesTheOther() {
        long first = start("default", "a=1; sleep 60; b=2", false);
        bench.advance(0);
        assertThat(bench.run("cd /tmp; c=3; echo $a").stdout()).isEqualTo("1\n");
        bench.finish(first);
        assertThat(bench.run("echo $a$b$c $PWD").stdout()).isEqualTo("123 /tmp\n");
    }

    @Test
    void aCommandIsKilledOnlyPastItsTimeout() {
        assertThat(bench.run("sleep 600").exitCode()).isZero();
        assertThat(bench.run("cd /tmp; trap '' INT TERM; sleep 601 | cat; echo no"))
                .isEqualTo(new Result("", "", 124));
        assertThat(bench.run("pwd; ps | grep -c 'slee[p]'").stdout()).isEqualTo("/tmp\n0\n");
    }

    @Test
    void anInterruptSparesBackgroundJobsAndRunsTheExitTrap() {
        long id = start("default", "trap 'echo bye' EXIT; (sleep 5; echo later; exit 3) & sleep 100; echo no", false);
        bench.advance(1000);
        bench.terminals().keyboards().interrupt(id);
        assertThat(bench.finish(id)).isEqualTo(new Result("bye\n", "", 130));
        bench.advance(10_000);
        assertThat(bench.run("wait $!")).isEqualTo(new Result("later\n", "", 3));
    }

    @Test
    void aSecondInterruptKills() {
        long id = start("default", "trap '' INT; sleep 100", false);
        bench.advance(0);
        bench.terminals().keyboards().interrupt(id);
        bench.advance(0);
        assertThat(bench.terminals().isRunning(id)).isTrue();
        bench.terminals().keyboards().interrupt(id);
        assertThat(bench.finish(id).exitCode()).isEqualTo(130);
    }

    @Test
    void filtersFollowTheirInputAsItComes() {
        long id = start(
                "default", "grep -v skip | sed s/a/b/ | awk '{print NR, $0}' | cut -c1-3 | tr b c | tee log", true);
        bench.terminals().keyboards().write(id, Bytes.utf8("a\nskip\nhalf"));
        bench.advance(0);
        assertThat(bench.written(id, Channel.STDOUT)).isEqualTo("1 c\n");
        assertThat(bench.terminals().keyboards().isAwaited(id)).isTrue();
        bench.terminals().keyboards().close(id);
        assertThat(bench.finish(id).stdout()).isEqualTo("1 c\n2 h\n");
        assertThat(bench.terminals().home().read("log").text()).isEqualTo("1 c\n2 h\n");
    }

    @Test
    void oneCanStayInAContainersShell() {
        bench.startContainer(List.of(), false, "sleep infinity");
        long id = start("default", "enter sh", true);
        for (String typed : List.of("cd /tmp; nope\n", "for i in 1 2\n", "do hostname; done\n", "exit 4\n")) {
            bench.terminals().keyboards().write(id, Bytes.utf8(typed));
            bench.advance(0);
        }
        assertThat(bench.finish(id))
                .isEqualTo(new Result("pod\npod\n", "sh-5.2# sh: nope: not found\nsh-5.2# > sh-5.2# ", 4));
    }

    @Test
    void aScriptGoesOnAfterAnEdit() {
        long id = start("default", "echo old > f; vi f && cat f", false);
        bench.finish(id);
        EditRequest edit = requireNonNull(bench.exits.get(0).edit());
        assertThat(edit.content()).isEqualTo("old\n");
        bench.advance(3_600_000);
        assertThat(bench.run("cat f").stdout()).isEqualTo("old\n");
        assertThat(bench.finish(
                        bench.terminals().edits().finish(bench.exits.get(0).commandId(), "new\n")))
                .isEqualTo(new Result("new\n", "", 0));
        assertThatThrownBy(() ->
                        bench.terminals().edits().finish(bench.exits.get(0).commandId(), ""))
                .isInstanceOf(NotFoundException.class);
    }

    @Test
    void aCleanShellHasNothingOfTheLearnersAndLeavesNothing() {
        bench.run("export X=1; cat() { echo fake; }; touch mine; sudo rm /usr/bin/grep");
        String digest = bench.kernel.digest();
        long id = bench.terminals()
                .startClean(
                        "cat given | grep g; echo \"[$X]\"; ls; touch left; sleep 9 &",
                        1000,
                        ImmutableMap.of("given", Bytes.utf8("g\n")));
        assertThat(bench.finish(id)).isEqualTo(new Result("g\n[]\nexamples\ngiven\n", "", 0));
        assertThat(bench.kernel.digest()).isEqualTo(digest);
    }

    @Test
    void timeIsSimulated() {
        assertThat(bench.run(
                                "date; sleep 5m; date +%T; echo $SECONDS; timeout 5 watch -t -n 2 'date +%S'; read -t 1 < <(sleep 9); echo $?")
                        .stdout())
                .isEqualTo("Thu Jan  1 00:00:00 UTC 2026\n00:05:00\n300\n00\n\n02\n\n04\n142\n");
    }

    @Test
    void aScriptSavedOnWindowsRuns() {
        bench.terminals().home().write("bin/s.sh", Bytes.utf8("\uFEFFfor i in 1 2; do\r\n  echo $i\r\ndone\r\n"));
        assertThat(bench.run("bash bin/s.sh").stdout()).isEqualTo("1\n2\n");
    }

    @Test
    void theLearnerIsNotRoot() {
        assertThat(bench.run("id; touch /etc/x; rm -rf /; cat /root/x; sudo touch /etc/x && ls -l /etc/x"))
                .isEqualTo(new Result(
                        "uid=1000(student) gid=1000(student) groups=1000(student)\n-rw-r--r-- 1 root root 0 Jan  1 00:00 /etc/x\n",
                        "touch: cannot touch '/etc/x': Permission denied\nrm: it is dangerous to operate recursively on '/'\ncat: /root/x: Permission denied\n",
                        0));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "his|history",
                "ls; A=1 sudo xar|xargs",
                "cat ex|examples/",
                "cat ~/examples/de|~/examples/deployment.yaml",
                "echo $HO|$HOME",
                "head -|-c"
            })
    void completes(String line, String candidate) {
        assertThat(bench.terminals().shells().complete("default", line)).first().isEqualTo(candidate);
    }

    private long start(String terminal, String script, boolean stdinStaysOpen) {
        return bench.terminals().start(new CommandRequest(terminal, script, Bytes.EMPTY, stdinStaysOpen, 600_000));
    }
}
