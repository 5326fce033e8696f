package dev.kubesim.service.roster;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.service.contract.RosterColumn;
import dev.kubesim.service.contract.RosterPreview;
import dev.kubesim.service.contract.RosterPreviewRequest;
import dev.kubesim.service.contract.RosterRemark;
import dev.kubesim.service.contract.RostersApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.tenant.Caller;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class RosterController implements RostersApi {
    private static final int SHOWN_LENGTH = 60;

    @Override
    public Mono<RosterPreview> previewRoster(
            Mono<RosterPreviewRequest> body, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        Caller.of(exchange).requireInstructor("read a roster");
        return body.flatMap(request -> Blocking.call(() -> preview(request)));
    }

    private static RosterPreview preview(RosterPreviewRequest request) {
        RosterFile file = new RosterFile(Bytes.copyOf(request.getFile()), charsetNamed(request.getEncoding()));
        Reading reading = file.read(new Columns.Choice(
                request.getHeaded(),
                fromZero(request.getSubjectColumn()),
                fromZero(request.getNameColumn()),
                fromZero(request.getLastNameColumn()),
                fromZero(request.getStudentNumberColumn())));
        Layout layout = reading.layout();
        Columns columns = reading.columns();
        return new RosterPreview()
                .encoding(file.encoding())
                .headed(layout.heading().isPresent())
                .columns(IntStream.range(0, layout.width())
                        .mapToObj(column -> view(layout, column))
                        .toList())
                .subjectColumn(columns.subject() + 1)
                .nameColumn(columns.name() + 1)
                .lastNameColumn(columns.lastName() + 1)
                .studentNumberColumn(columns.studentNumber() + 1)
                .students(reading.people().stream().map(Person::view).toList())
                .skipped(views(layout.skipped()))
                .problems(views(reading.problems()))
                .roster(Rosters.plain(reading.people()));
    }

    private static @Nullable Charset charsetNamed(@Nullable String name) {
        try {
            return name == null ? null : Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw Problem.badRequest("encoding: \"" + name + "\" is not the name of one, as windows-1251 is");
        }
    }

    private static @Nullable Integer fromZero(@Nullable Integer column) {
        return column == null ? null : column - 1;
    }

    private static RosterColumn view(Layout layout, int column) {
        String example = layout.body().stream()
                .map(row -> row.cell(column))
                .filter(cell -> !cell.isEmpty())
                .findFirst()
                .orElse("");
        return new RosterColumn(
                Texts.truncate(layout.headingOf(column), SHOWN_LENGTH, "..."),
                Texts.truncate(example, SHOWN_LENGTH, "..."));
    }

    private static List<RosterRemark> views(List<Remark> remarks) {
        return remarks.stream()
                .map(remark -> new RosterRemark(remark.message()).line(remark.line() == 0 ? null : remark.line()))
                .toList();
    }
}
