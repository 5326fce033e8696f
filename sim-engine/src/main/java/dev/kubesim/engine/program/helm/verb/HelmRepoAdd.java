package dev.kubesim.engine.program.helm.verb;

import static dev.kubesim.engine.text.GoStrings.quote;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.program.helm.repository.BuiltInCharts;
import dev.kubesim.engine.program.helm.repository.ChartRepositories;
import dev.kubesim.engine.program.helm.repository.ChartSource;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.StepResult;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

final class HelmRepoAdd implements HelmVerb {
    static final Flag TIMEOUT = Flag.duration("timeout", "2m0s", "How long a download may last.");
    private static final Flag FORCE_UPDATE = Flag.bool("force-update", "Replace a repository of the same name.");
    private static final Flag PASSWORD_STDIN = Flag.bool("password-stdin", "Read the password from standard input.");
    private static final Flag ALLOW_DEPRECATED = Flag.bool("allow-deprecated-repos", "Try one that was closed down.");
    private static final CommandUsage USAGE = CommandUsage.of("add", "[NAME] [URL]", "Add a chart repository")
            .withExamples("kubesim " + BuiltInCharts.URL)
            .with(ChartSource.ACCESS_FLAGS)
            .with(FORCE_UPDATE, PASSWORD_STDIN, ALLOW_DEPRECATED, TIMEOUT, ChartSource.PASS_CREDENTIALS);
    private static final CharMatcher LINE_END = CharMatcher.anyOf("\r\n");
    private static final ImmutableMap<String, String> CLOSED = ImmutableMap.of(
            "//kubernetes-charts.storage.googleapis.com", "https://charts.helm.sh/stable",
            "//kubernetes-charts-incubator.storage.googleapis.com", "https://charts.helm.sh/incubator");

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.exactly(2);
    }

    @Override
    public void run(HelmCall call) {
        String name = call.operand(0);
        String url = call.operand(1);
        CLOSED.forEach((old, successor) -> {
            if (url.contains(old) && !call.isOn(ALLOW_DEPRECATED)) {
                throw new BadInputException(
                        "repo " + quote(url) + " is no longer available; try " + quote(successor) + " instead");
            }
        });
        ChartRepositories.Repository repository = ChartRepositories.Repository.of(name, url)
                .withCredentials(
                        call.text(ChartSource.USERNAME), password(call), call.isOn(ChartSource.PASS_CREDENTIALS))
                .skippingVerification(call.isOn(ChartSource.INSECURE));
        if (name.contains("/")) {
            throw new BadInputException(
                    "repository name (" + name + ") contains '/', please specify a different name without '/'");
        }
        ChartRepositories repositories = new ChartRepositories(call);
        List<ChartRepositories.Repository> all = new ArrayList<>(repositories.all("repositories"));
        int index = Iterables.indexOf(all, other -> other.name().equals(name));
        if (index >= 0 && !call.isOn(FORCE_UPDATE)) {
            if (!all.get(index).equals(repository)) {
                throw new BadInputException(
                        "repository name (" + name + ") already exists, please specify a different name");
            }
            call.println(quote(name) + " already exists with the same configuration, skipping");
            return;
        }
        ChartRepositories.requireProtocol(url);
        HelmFailure.explain(
                "looks like " + quote(url) + " is not a valid chart repository or cannot be reached",
                () -> repositories.refresh("refresh", repository));
        if (index >= 0) {
            all.set(index, repository);
        } else {
            all.add(repository);
        }
        repositories.save("save", all);
        call.println(quote(name) + " has been added to your repositories");
    }

    private static String password(HelmCall call) {
        if (call.text(ChartSource.USERNAME).isEmpty()
                || !call.text(ChartSource.PASSWORD).isEmpty()) {
            return call.text(ChartSource.PASSWORD);
        } else if (!call.isOn(PASSWORD_STDIN)) {
            return call.steps().tree("prompt", () -> ask(call)).asText();
        }
        return LINE_END.trimTrailingFrom(call.stdin("password").text());
    }

    private static String ask(HelmCall call) {
        if (call.steps().progress(StepResult.Tree.class).isEmpty()) {
            call.print("Password: ");
        }
        Input input = call.context().stdin();
        if (!call.context().descriptors().isTty(0)) {
            call.println("");
            throw new BadInputException("inappropriate ioctl for device");
        }
        Optional<String> line = input.readLine();
        if (line.isEmpty() && !input.isAtEnd()) {
            throw call.steps().pause(Wait.typing(0, Reading.SECRET), new StepResult.Tree(JsonBoolean.TRUE));
        }
        call.println("");
        return LINE_END.trimTrailingFrom(line.orElseThrow(() -> new BadInputException("EOF")));
    }
}
