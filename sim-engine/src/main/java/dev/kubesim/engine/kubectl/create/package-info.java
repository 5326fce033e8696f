/** The verbs that make new objects: create with its generators, run, expose and autoscale. */
package dev.kubesim.engine.kubectl.create;
