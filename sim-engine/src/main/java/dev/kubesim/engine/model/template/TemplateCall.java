package dev.kubesim.engine.model.template;

import java.util.List;

/** One call of a function. Its arguments have the types that the function declared; a method's receiver is apart. */
public final class TemplateCall {
    private final TemplateRun run;
    private final Object receiver;
    private final List<Object> arguments;

    TemplateCall(TemplateRun run, Object receiver, List<Object> arguments) {
        this.run = run;
        this.receiver = receiver;
        this.arguments = arguments;
    }

    public Object receiver() {
        return receiver;
    }

    public int count() {
        return arguments.size();
    }

    public Object any(int position) {
        return arguments.get(position);
    }

    public List<Object> from(int position) {
        return arguments.subList(position, arguments.size());
    }

    public String string(int position) {
        return (String) any(position);
    }

    public long integer(int position) {
        return ((GoInteger) any(position)).value();
    }

    public GoMap map(int position) {
        return (GoMap) any(position);
    }

    public TemplateBudget budget() {
        return run.budget();
    }

    /** What the named template prints. */
    public String include(String name, Object dot) {
        return run.capture(run.template(), name, dot);
    }

    /** The template of a text, which sees all that is defined so far and keeps its own definitions to itself. */
    public GoTemplate parse(String text) {
        return run.template().extendedBy(text, budget());
    }

    public String execute(GoTemplate template, Object dot) {
        return run.capture(template, template.name(), dot);
    }
}
