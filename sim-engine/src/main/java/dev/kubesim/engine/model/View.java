package dev.kubesim.engine.model;

/** A typed way of reading a tree. It holds nothing but the tree. */
public interface View {
    JsonObject json();
}
