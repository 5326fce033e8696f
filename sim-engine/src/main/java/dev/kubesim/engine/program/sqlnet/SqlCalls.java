package dev.kubesim.engine.program.sqlnet;

import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.sql.Execution;
import dev.kubesim.engine.program.sql.Outcome;
import dev.kubesim.engine.program.sql.Sealed;
import dev.kubesim.engine.program.sql.Session;
import dev.kubesim.engine.program.sql.SqlError;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;

/** A login and statements from a program that must have the outcomes within its own answer to a request. They travel as an {@link HttpCall}. */
public final class SqlCalls {
    private static final String METHOD = "SQL";

    private record Batch(Message.Login login, List<String> statements) {}

    private SqlCalls() {}

    public static HttpCall of(Message.Login login, List<String> statements, Work work) {
        return new HttpCall(METHOD, "/", Headers.NONE, Sealed.write(new Batch(login, statements), work), "");
    }

    /** It has the outcomes up to the first error. A login that is refused has that error and no database. */
    public static Answer answerIn(HttpReply reply, Work work) {
        return Sealed.read(reply.body().text(), Answer.class, work).orElse(Answer.of(Answer.Trouble.OTHER_PROTOCOL));
    }

    /** Unless it was really sent, what the statements change is not written. */
    static HttpReply answer(SqlServer program, ProgramContext context, HttpCall call, boolean isSent) {
        Batch batch = call.method().equals(METHOD)
                ? Sealed.read(call.body().text(), Batch.class, context.process())
                        .orElse(null)
                : null;
        if (batch == null
                || batch.login().isPostgres() != program.dialect().isPostgres()
                || !(context.state(Object.class).orElse(null) instanceof ServerState server)) {
            return HttpReply.NOT_HTTP;
        }
        Sessions sessions = new Sessions(program, context, server);
        Session session = new Session();
        Answer answer = sessions.logIn(session, batch.login(), call.clientIp(), 0);
        if (answer.isSuccess()) {
            answer = new Answer(
                    Answer.Trouble.NONE,
                    run(sessions.executionFor(session), batch.statements(), isSent),
                    answer.standing());
        }
        return HttpReply.of(200, Headers.NONE, Sealed.write(answer, context.process()));
    }

    private static List<Outcome> run(Execution execution, List<String> statements, boolean writes) {
        List<Outcome> outcomes = new ArrayList<>();
        for (String sql : statements) {
            if (outcomes.stream().allMatch(outcome -> outcome.complaint() == null)
                    && (writes || sql.startsWith("SELECT"))) {
                outcomes.addAll(execution.run(sql));
            }
        }
        try {
            execution.finish();
        } catch (SqlError e) {
            outcomes.add(Outcome.failed(e.complaint()));
        }
        return outcomes;
    }
}
