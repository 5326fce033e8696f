package dev.kubesim.engine.program.chart;

/** One document that a template printed, with the path of that template. */
public record Manifest(String path, String content, String apiVersion, String kind, String name) {
    /** As it stands in a release's manifest. */
    public String text() {
        return "---\n# Source: " + path + "\n" + content + "\n";
    }
}
