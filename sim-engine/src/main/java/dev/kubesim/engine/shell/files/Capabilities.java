package dev.kubesim.engine.shell.files;

/** A set of capabilities, as the kernel's mask. */
public record Capabilities(long mask) {
    public static final Capabilities NONE = new Capabilities(0);
    public static final Capabilities ALL = new Capabilities((1L << Capability.values().length) - 1);

    /** What containerd gives a container that asks for nothing. */
    public static final Capabilities DEFAULT = new Capabilities(0xa80425fbL);

    public boolean has(Capability capability) {
        return (mask & capability.bit()) != 0;
    }

    public boolean includes(Capabilities other) {
        return (other.mask & ~mask) == 0;
    }

    public Capabilities with(Capability capability) {
        return new Capabilities(mask | capability.bit());
    }

    public Capabilities without(Capability capability) {
        return new Capabilities(mask & ~capability.bit());
    }
}
