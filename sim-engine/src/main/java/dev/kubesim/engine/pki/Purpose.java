package dev.kubesim.engine.pki;

/** An extended key usage that is checked. */
public enum Purpose {
    SERVER("1.3.6.1.5.5.7.3.1"),
    CLIENT("1.3.6.1.5.5.7.3.2");

    private final String identifier;

    Purpose(String identifier) {
        this.identifier = identifier;
    }

    public String identifier() {
        return identifier;
    }
}
