/** The admission plugins, one to a class. {@code Admission} lists them in the order in which they run. */
package dev.kubesim.engine.apiserver.admission;
