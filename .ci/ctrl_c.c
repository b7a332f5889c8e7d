// Starts a command in a Windows console, sends Ctrl+C to that console once a file exists, and exits as the command does.
// Usage: ctrl_c FILE COMMAND

#include <windows.h>

enum { TIMEOUT_MS = 60000, POLL_MS = 100, NOT_STARTED = 90, NOT_READY, NOT_ENDED, NOT_RESTORED };

// A handler, since ignoring Ctrl+C would be inherited.
static BOOL WINAPI carry_on(DWORD event) {
    return TRUE;
}

static DWORD input_mode(void) {
    DWORD mode = 0;
    GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
    return mode;
}

int main(int count, char **arguments) {
    // A console of its own, so that no other program hears the event.
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    FreeConsole();
    SetStdHandle(STD_INPUT_HANDLE, NULL);
    SetStdHandle(STD_OUTPUT_HANDLE, NULL);
    AllocConsole();
    SetStdHandle(STD_ERROR_HANDLE, errors);
    SetConsoleCtrlHandler(NULL, FALSE);
    SetConsoleCtrlHandler(carry_on, TRUE);
    DWORD mode_before = input_mode();

    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (count != 3 || !CreateProcessA(NULL, arguments[2], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) {
        return NOT_STARTED;
    }
    for (int waited = 0; GetFileAttributesA(arguments[1]) == INVALID_FILE_ATTRIBUTES; waited += POLL_MS) {
        if (waited > TIMEOUT_MS || WaitForSingleObject(child.hProcess, POLL_MS) == WAIT_OBJECT_0) {
            TerminateProcess(child.hProcess, 1);
            return NOT_READY;
        }
    }
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    if (WaitForSingleObject(child.hProcess, TIMEOUT_MS) != WAIT_OBJECT_0) {
        TerminateProcess(child.hProcess, 1);
        return NOT_ENDED;
    }
    DWORD code;
    GetExitCodeProcess(child.hProcess, &code);
    return input_mode() == mode_before ? code : NOT_RESTORED;
}
