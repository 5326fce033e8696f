/** The verbs that only look at objects: get, describe, events and wait. */
package dev.kubesim.engine.kubectl.inspect;
