/** The parts of one simulation wired together, and the inputs that reach them. */
package dev.kubesim.engine.cluster;
