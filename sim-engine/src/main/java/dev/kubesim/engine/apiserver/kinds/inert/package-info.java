/** The rules of kinds that are checked and stored, but to which nothing in a simulation reacts. A write warns of that. */
package dev.kubesim.engine.apiserver.kinds.inert;
