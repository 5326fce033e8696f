package dev.kubesim.engine.model.template;

/** Go's nil, which is also what a missing key gives. */
public enum GoNil {
    NIL
}
