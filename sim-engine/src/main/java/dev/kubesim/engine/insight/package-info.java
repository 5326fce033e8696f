/** The overview and diagnoses. They only read, and read the same values that drive the behaviour. */
package dev.kubesim.engine.insight;
