/** {@code bc}, which scripts use for fractions, and Jobs to compute π. */
package dev.kubesim.engine.shell.utility.calculator;
