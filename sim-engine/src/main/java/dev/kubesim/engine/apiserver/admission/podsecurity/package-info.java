/** The Pod Security Standards: their levels, and the checks of each. */
package dev.kubesim.engine.apiserver.admission.podsecurity;
