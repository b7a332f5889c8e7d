// Starts a command in a Windows console, sends Ctrl+C to that console once a file exists, and exits as the command does.
// Usage: ctrl_c FILE COMMAND [KEYS...]
//
// With KEYS, it writes those to the console in place of the event. Each is one write of records, with spaces between them.
// A record is `virtual key,scan code,character,is down,control keys`.

#include <stdio.h>
#include <string.h>
#include <windows.h>

enum { TIMEOUT_MS = 60000, POLL_MS = 100, KEY_PAUSE_MS = 300, MAX_RECORDS = 64, NOT_STARTED = 90, NOT_READY, NOT_ENDED, NOT_RESTORED };

// A handler, since ignoring Ctrl+C would be inherited.
static BOOL WINAPI carry_on(DWORD event) {
    return TRUE;
}

static DWORD input_mode(void) {
    DWORD mode = 0;
    GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
    return mode;
}

static void write_keys(char *text) {
    INPUT_RECORD records[MAX_RECORDS] = {0};
    DWORD count = 0;
    for (char *word = strtok(text, " "); word && count < MAX_RECORDS; word = strtok(NULL, " ")) {
        INPUT_RECORD *record = &records[count++];
        KEY_EVENT_RECORD *key = &record->Event.KeyEvent;
        record->EventType = KEY_EVENT;
        key->wRepeatCount = 1;
        sscanf(word, "%hu,%hu,%hu,%d,%lu", &key->wVirtualKeyCode, &key->wVirtualScanCode, &key->uChar.UnicodeChar,
               &key->bKeyDown, &key->dwControlKeyState);
    }
    WriteConsoleInputW(GetStdHandle(STD_INPUT_HANDLE), records, count, &count);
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
    if (count < 3 || !CreateProcessA(NULL, arguments[2], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) {
        return NOT_STARTED;
    }
    for (int waited = 0; GetFileAttributesA(arguments[1]) == INVALID_FILE_ATTRIBUTES; waited += POLL_MS) {
        if (waited > TIMEOUT_MS || WaitForSingleObject(child.hProcess, POLL_MS) == WAIT_OBJECT_0) {
            TerminateProcess(child.hProcess, 1);
            return NOT_READY;
        }
    }
    if (count == 3) {
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    }
    for (int index = 3; index < count; index++) {
        write_keys(arguments[index]);
        Sleep(KEY_PAUSE_MS);
    }
    if (WaitForSingleObject(child.hProcess, TIMEOUT_MS) != WAIT_OBJECT_0) {
        TerminateProcess(child.hProcess, 1);
        return NOT_ENDED;
    }
    DWORD code;
    GetExitCodeProcess(child.hProcess, &code);
    return input_mode() == mode_before ? code : NOT_RESTORED;
}
