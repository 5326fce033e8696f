/** The verbs that change one aspect of objects: label, annotate, scale and set. */
package dev.kubesim.engine.kubectl.change;
